"""Every threshold of hearing, chosen on the tuning half of bench/hearing.

The weights inside the two engines' searches are beside those searches, in `audio`.
"""

# Seconds of quiet that end an utterance, by what has been heard of it.
FINISHED = 0.18
MAY_CONTINUE = 0.22
A_FIRST_WORD = 0.33
UNDER_NOISE = 0.08
"""Added, since noise hides a word's soft ending."""
A_DENIAL = 0.6
OFF_THE_GRAMMAR = 0.3
"""The transcriber takes over from here, and does its own waiting."""
STORY = 0.7
MAY_ADD = 0.8
MAY_PAUSE = 1.25
UNFINISHED = 1.5
WAKE_WORD_ALONE = 3.0

# The same, for speech that is being transcribed.
A_BREATH = 0.25
"""Enough for the transcriber to begin on what there is."""
OWN_WORDS = 0.55
LONG_SPEECH = 1.2
DICTATION = 1.8
MID_SENTENCE = 1.5
"""Added where the words so far cannot be the end."""

# Seconds between words.
NO_PAUSE = 0.1
COMMA = 0.25
A_BREAK = 0.3
FULL_STOP = 0.45

# Other times, in seconds.
A_LONG_WORD = 0.4
LATE_ENDS = 0.15
"""The recogniser counts some of a word's reverberation as the word."""
AN_ONSET = 0.2
TALK_BEFORE_IT = 1.0, 3.0
"""The least that there must be, and the most that counts."""
AFTERTHOUGHT = 0.6
WAKE_HOLDS = 0.15
WAKE_SHOWS_WITHIN = 1.5
OVERLAP = 0.9
OWN_VOICE_LINGERS = 0.35
TALK_LINGERS = 2.4
TRYING_AGAIN = 10.0
LONG_STORY = 10.0
WAKE_AND_A_WORD = 2.0
A_SHORT_REQUEST = 5.0
LONGEST_ANSWER = 6.0
LONGEST_REQUEST = 15.0
LONGEST = 45.0
PIECE, LONGEST_PIECE = 7.0, 16.0
"""Long speech is transcribed as it comes, in pieces that are cut at a breath if there is one."""

# Counts.
GUESSES_WEIGHED = 3
LONGEST_ASIDE = 7
A_LONG_COMMAND = 4
"""In noise, so many words give a wrong one room to slip in with no rival."""
MISHEARD_WORDS = 3
"""A longer run of story words is a sentence, not a command that was misheard."""

# Decibels between a speaker and some other sound.
OWN_TALK_DB = 4.0
ANOTHER_VOICE_DB = 6.0
STILL_TALKING_DB = 10.0
DIN_DB = 11.0
NOISY_DB = 22.0

# Log ratios between the recogniser's guesses.
SURE_BY = 1.0
SURE_IN_NOISE_BY = 1.5
SURE_OVER_OWN_MUSIC_BY = 2.0
SURE_IN_A_DIN_BY = 3.0
CLEAR_BY = 4.0
DISTINCT_BY = 2.0
WORTH_ASKING = 3.0
ODD = 4.0
BROKEN_OFF = 2.0
EXPECTED = 2.5
RUNS_ON = 2.0
BENT_WITHIN = 2.0

# Log ratios between meanings, by both engines together.
NOT_GUESSED = 5.0
"""For a meaning that is in none of the recogniser's guesses."""
NOT_TRANSCRIBED = 25.0
WEIGHT, WEIGHT_IN_NOISE = 0.4, 0.25
"""Of the transcriber's ratios beside the recogniser's."""
UNLISTED, UNLISTED_IN_NOISE = 3.0, 4.5
RECOGNISED, RECOGNISED_WITHIN = 4.0, 22.0
"""What a transcript gains if the recogniser heard it too, and how far behind it is then still worth offering."""
OPENS_A_DICTATION = 12.0
AGREED_BY = 2.2
CONFIRMED_BY = 1.0
"""For what the grammar was already sure of."""

# How many guesses the transcriber follows at once, up to so many seconds of work for a second of speech.
BREADTHS = ((0.4, 4), (1.0, 2))
