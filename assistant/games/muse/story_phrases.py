"""What can be said about the story itself: setting it up, writing it down, and asking after it."""

from collections.abc import Callable
from functools import partial

from assistant.games import story
from assistant.games.commands import Idea, Rule, UseIdea
from assistant.games.muse import commands as c
from assistant.games.muse import story_commands as s
from assistant.games.muse.state import Step
from assistant.games.muse.stories import STORIES
from assistant.language.phrase import Command, Phrase


def _rule(topic: str) -> Callable[[], Command]:
    return partial(Rule, topic)


SET_UP = (
    Phrase(
        s.SetUp,
        "set us up",
        "[help us] set up [the game]|how do (we|i) (set up|start)|(lead|start) the (set up|setup)",
        example="set us up",
        does="Leads the set-up, step by step.",
    ),
    Phrase(
        s.Skip,
        "skip [that|this|it]",
        "skip (this|that) (step|part)|skip the rest [of these]|next step|move on|that's (enough|plenty)",
        "we (like|love) it|we're ready",
        example="skip that",
        does="Moves on to the next step of the set-up. So does “next”.",
        odds=2,
    ),
    Phrase(s.Skip, "skip [the] {step}", example="skip the warm up", does="The same, by name.", odds=0.5),
    Phrase(partial(s.Skip, Step.BRAINSTORM), "we're (done|finished) brainstorming|end the brainstorm", odds=0.3),
    Phrase(
        s.HaveCards,
        "we have ([real] cards|a deck)",
        "we've got ([real] cards|a deck)|[use] real cards",
        example="we have cards",
        does="Plays with your own deck.",
        odds=0.5,
    ),
    Phrase(
        c.DealCards,
        "deal [the] cards",
        "[we have] no deck|we don't have (cards|a deck)",
        example="deal the cards",
        does="Plays with no deck: secret hands on phones, or an open-hand game.",
    ),
    Phrase(partial(c.DealCards, "open"), "[deal|play] [an] open (hand|hands) [game]", odds=0.3),
    Phrase(partial(c.DealCards, "secret"), "deal secret hands", odds=0.3),
    Phrase(
        partial(c.PlayLight, True),
        "play light",
        "[play] the light way|light (mode|game)|keep it light|(stop counting|don't count) [the] cards",
        example="play light",
        does="You keep the cards and turns, and report only Questions and verdicts.",
    ),
    Phrase(
        partial(c.PlayLight, False),
        "count (every card|the cards|everything)",
        "[the|use the] full count",
        example="count every card",
        does="Goes back to the full count.",
        odds=0.5,
    ),
    Phrase(
        partial(c.Exercise, "warm-up"),
        "[start the|let's] (warm up|warmup)",
        example="warm up",
        does="Suggests a warm-up, with five minutes on the clock.",
    ),
    Phrase(
        partial(c.Exercise, "brainstorm"),
        "[start the|let's] brainstorm",
        "we're (done warming up|warmed up|warm)",
        example="brainstorm",
        does="Fifteen minutes on the clock. Whatever you tell Maestro meanwhile is taken down.",
    ),
    Phrase(
        s.Jot,
        "(here's an|add an|new) idea {dictated:text}",
        "(my idea is|jot down) {dictated:text}",
        example="here's an idea: a drowned bell",
        does="Adds to the brainstorm's list.",
        odds=0.5,
    ),
    Phrase(
        s.UseJotted,
        "use (our|the|my) idea (about|of) {dictated:text}",
        "use the one about {dictated:text}",
        example="use our idea about the bell",
        does="Makes that idea the line being asked for.",
        odds=0.3,
    ),
    Phrase(
        Idea,
        "(give (us|me)|suggest) (a|an|another) {idea:kind}",
        example="give us an idea",
        does="Offers what you are working on. Or name it: a seed, a character, a goal, a question, a warm-up.",
    ),
    Phrase(partial(Idea, "idea"), "another [one|idea]|any ideas|(i|we) need an idea", odds=0.5),
    Phrase(
        Idea,
        "(give (us|me)|suggest) (a|an|another) {genre:kind} (seed|idea|story)",
        example="give us a western seed",
        does="Offers a Seed in that genre.",
        odds=0.2,
    ),
    Phrase(
        UseIdea,
        "use (that|it) [one]",
        "(we'll take|take|keep) (that|it) [one]|(i|we) like that [one]",
        example="use that",
        does="Writes down the idea just offered.",
    ),
    Phrase(partial(c.Write, "seed"), "(do|tell) {kind_of_story:text}", odds=0.2),
    Phrase(
        s.ListStories,
        "(what|which) stories (are there|do you (have|know))",
        "list [the] stories|[use] a ready made story",
        example="what stories are there",
        does="Names the ready-made stories.",
        odds=0.5,
    ),
    Phrase(
        c.ChooseStory,
        "(use|play|the story is) {story:title}",
        example="use The Lighthouse",
        does=f"A ready-made Story Sheet: {', '.join(STORIES)}.",
    ),
)

SHEET = (
    Phrase(
        c.Write,
        "add [a|the|another] {element:kind} {dictated:text}",
        "[the|our|another] {element:kind} is {dictated:text}",
        "(new|another) {element:kind} {dictated:text}",
        example="add a threat: the flood",
        does="Writes on the Story Sheet; also a seed, character, scene, goal or relationship.",
    ),
    Phrase(
        c.Word,
        "{which:question} [question] is {dictated:text}",
        "(the|our) (question|subplot [question]) is {dictated:text}",
        example="the crisis is: Will Mara escape?",
        does="Words a Question; also “the subplot is: Will Tom confess?”.",
    ),
    Phrase(
        s.CheckNamed,
        "(check|tick) [off] {dictated:text}",
        "i (described|narrated) {dictated:text}",
        example="check off Mara",
        does="Checks the line that those words name, and draws.",
        odds=3,
    ),
    Phrase(c.Check, "(check|tick) [off] [the] {element:kind} [{digit:place}]"),
    Phrase(
        partial(s.CheckNamed, on=False),
        "(uncheck|take the check off) {dictated:text}",
        example="uncheck Mara",
        does="Takes a checkmark away.",
        odds=0.1,
    ),
    Phrase(
        s.AllChecked,
        "(everything's|everything is|it's all) checked [off]",
        "check [off] everything",
        example="everything's checked off",
        does="Praise cards begin.",
        odds=0.3,
    ),
    Phrase(
        s.EraseNamed,
        "(cross out|remove|erase) {dictated:text}",
        "get rid of {dictated:text}",
        example="cross out the flood",
        does="Removes the line that those words name.",
        odds=0.3,
    ),
    Phrase(c.Erase, "(remove|erase) [the] {element:kind} [{digit:place}]", odds=0.2),
    Phrase(
        s.Change,
        "(rewrite|change the line) {dictated:text}",
        example="rewrite the flood to a forest fire",
        does="Gives a line new words.",
        odds=0.2,
    ),
    Phrase(
        s.Withdraw,
        "(withdraw|drop) (the (question|subplot)|{which:question})",
        example="withdraw the question",
        does="Takes back a Subplot that nobody has backed.",
        odds=0.2,
    ),
    Phrase(
        s.Title,
        "(the title is|call (the|our|this) story|the story is called) {dictated:text}",
        example="the title is The Drowned Bell",
        does="Names the story, for the cover of its book.",
        odds=0.3,
    ),
)

TELLING = (
    *story.PHRASES,
    Phrase(
        s.TellEpilogue,
        "(the|my) epilogue is {dictated:text}",
        "(add to the epilogue|the ending is|{player} adds) {dictated:text}",
        example="the epilogue is: Mara keeps the light",
        does="Keeps the part of whoever has the floor, and passes it on.",
        odds=0.5,
    ),
    Phrase(s.TheEnd, "[that's] the end", example="the end", does="Closes the Epilogue.", odds=0.5),
    Phrase(
        partial(Idea, "nudge"),
        "(i'm|we're) stuck",
        "give (me|us) a (nudge|hint|prompt)|what (could|should) happen next",
        "i don't know what (happens|to say|to tell) next",
        example="I'm stuck",
        does="Gives the Narrator a nudge, made from the Story Sheet.",
    ),
    Phrase(
        c.WhichQuestions,
        "what are the questions",
        "(what's|what is) the (question|(crisis|subplot) [question])|who owns (yes|no)|what's on the table",
        "(what's|what is|how many (cards|tokens) are) on (yes|no)",
        example="what's the crisis",
        does="Reads out each open Question, and who backs it.",
    ),
    Phrase(
        c.ReadStory,
        "(what's|what is) (left to check [off]|unchecked)",
        "read the story [sheet]",
        example="what's left to check",
        does="Names the lines with no checkmark. Before the story, reads the whole sheet.",
    ),
    Phrase(
        s.ReadKind,
        "((who|what) are|read) (the|our) {elements:kind}",
        "(what's|what is) (the|our) {single:kind}",
        example="who are the characters",
        does="Reads those lines; also “read the ideas”.",
        odds=0.5,
    ),
    Phrase(Rule, "tell (me|us) about [the] {topic}", odds=0.1),
    Phrase(
        s.TellAbout,
        "(tell|remind) (me|us) about {dictated:text}",
        example="tell me about Mara",
        does="Reads what the table has said of someone or something.",
        odds=0.5,
    ),
    Phrase(_rule("materials"), "what do we need [to play]|how many cards do we (deal|get)", odds=0.3),
    Phrase(_rule("story sheet"), "what goes on the story sheet", odds=0.2),
    Phrase(_rule("question"), "can i answer (the|a) question [in my narration]", odds=0.2),
    Phrase(_rule("light"), "what's the difference|what does light mean", odds=0.2),
    Phrase(_rule("draw"), "when (can|do) i draw", odds=0.2),
    Phrase(_rule("tide"), "what beats (what|a pair|that)", odds=0.2),
)
