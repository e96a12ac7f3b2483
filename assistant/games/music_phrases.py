"""What can be said about the music, in any game."""

from functools import partial

from assistant.games import commands as c
from assistant.games.soundtrack import Ambience, Mood
from assistant.language.phrase import Phrase, Slot

_MOODS = {
    Mood.TENSE: "tense|scary|ominous|dark",
    Mood.CALM: "calm|peaceful|gentle|relaxing",
    Mood.MYSTERY: "mysterious|mystery|sneaky",
    Mood.SAD: "sad|melancholy",
    Mood.PLAYFUL: "light|playful|happy|upbeat",
    Mood.CLIMAX: "epic|dramatic|big|climax",
    Mood.INTERLUDE: "quiet|slow|romantic|interlude",
    Mood.FLASHBACK: "dreamy|nostalgic|flashback",
    Mood.TRAVEL: "travel|for the road",
    Mood.DUEL: "duel|fight|for a fight",
    Mood.REVEAL: "suspenseful|suspense",
    Mood.SHOWDOWN: "exciting|showdown|chase",
    Mood.TRIUMPH: "triumphant|victory|heroic",
}

SLOTS: dict[str, Slot] = {
    "mood": {word: mood for mood, words in _MOODS.items() for word in words.split("|")},
    "ambience": {**{each.value: each for each in Ambience}, "traffic": Ambience.STREET, "waves": Ambience.SEA},
}

PHRASES = (
    Phrase(
        c.PlayMusic,
        "play {owner:player} (song|music|theme)",
        example="play Vera's song",
        does="Plays that song until the next scene.",
    ),
    Phrase(
        c.PlayMusic,
        "(play|start|resume) [the|some] music",
        "music on|play something",
        example="play the music",
        does="Brings back the scene's music.",
    ),
    Phrase(c.PlayMySong, "play my (song|theme)", odds=0.3),
    Phrase(
        c.NextSong,
        "(change|skip) (the|this) (song|music)",
        "[play] (another|a different|the next) song|next song|play something else",
        example="next song",
        does="Moves on to the player's next song, or else the next player's.",
        odds=0.5,
    ),
    Phrase(
        c.PlayMood,
        "play something [more] {mood}",
        "play [some] {mood} music",
        example="play something tense",
        does="Changes the mood until the next scene: calm, mysterious, tense, sad, light, epic and more.",
    ),
    Phrase(
        partial(c.Intensity, -1),
        "[play something|music] calmer",
        "less intense",
        example="calmer",
        does="Thins the band and slows it down.",
    ),
    Phrase(
        partial(c.Intensity, 1),
        "[play something] more intense",
        example="more intense",
        does="Fills the band out and drives it on.",
    ),
    Phrase(
        partial(c.PlayAmbience, alone=True),
        "(just|only) [the] {ambience}",
        example="just rain",
        does="Plays only rain, or the street, a train, wind, the sea or a fire.",
        odds=0.5,
    ),
    Phrase(
        c.PlayAmbience,
        "(add|play) (some|the|a|) {ambience} [sounds]",
        example="add some rain",
        does="Lays that under the music.",
        odds=0.3,
    ),
    Phrase(
        lambda ambience=None: c.PlayAmbience(None),
        "stop the {ambience}",
        "just [the] music",
        example="stop the rain",
        does="Leaves only the music.",
        odds=0.3,
    ),
    Phrase(
        c.WhatsPlaying,
        "(what's|what is) playing",
        "what song is this",
        example="what's playing",
        does="Names the song, and whose it is.",
        odds=0.5,
    ),
    Phrase(
        c.PlaySong,
        "play [the song] {song}",
        "play [the song] {dictated:song}",
        example="play Smoke and Sapphires",
        does="Plays a song by its title or number, from its start.",
        odds=0.3,
    ),
    Phrase(
        c.StopMusic,
        "(stop|pause|kill|turn off) the (music|song)",
        "music off|no music|stop music",
        example="stop the music",
        does="No more music until you ask, or until the winner's song.",
    ),
    Phrase(
        partial(c.Volume, "music", 1),
        "[music] louder",
        "turn (it|the music) up|turn up the (music|volume)|[turn the] volume up|music up|make it louder",
        example="louder",
        does="Turns the music up.",
    ),
    Phrase(
        partial(c.Volume, "music", -1),
        "[music] (softer|quieter)",
        "turn (it|the music) down|turn down the (music|volume)|[turn the] volume down|too loud",
        "music down|lower the (music|volume)|(a bit|make it) (softer|quieter)",
        example="softer",
        does="Turns the music down.",
    ),
    Phrase(
        c.ListSongs,
        "(what|which) songs (are there|do (we|you) have)",
        "list [the] songs",
        example="what songs are there",
        does="Reads out the songs folder, with a number for each.",
    ),
    Phrase(
        c.ChooseSong,
        "{owner:player} (song|theme) is {song}",
        "give {player} [the] song {song}",
        "({owner:player} (song|theme) is|give {player} [the] song) {dictated:song}",
        example="Vera's song is number two",
        does="Gives a player a song from the folder, by title or number.",
    ),
    Phrase(
        c.ChooseSheet,
        "{owner:player} (sheet|character) is {song}",
        "{owner:player} (sheet|character) is {dictated:song}",
        example="Vera's sheet is number two",
        does="Reads a score in the songs folder as that player's character.",
    ),
)
