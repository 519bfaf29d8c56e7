# The language pack for English. The keys are explained in factory/catalog/language.py.
locale: en_US
full_name: "{given} {family}"
called: "{given}"
not_said: the history does not say
in_words: "Going only by what {name} said in words: {question}"
photo: "{subject} {place}"
photo_with_edge: "{subject} {place}, with {edge} at the edge"
view: a scene
places:
  - {id: living room, phrase: in a living room, backdrop: living room}
  - {id: kitchen, phrase: in a kitchen, backdrop: kitchen}
  - {id: study, phrase: in a study, backdrop: study}
  - {id: bedroom, phrase: in a bedroom, backdrop: bedroom}
  - {id: table, phrase: on a table, backdrop: table}
  - {id: garden, phrase: in a garden, backdrop: garden}
  - {id: park, phrase: in a park, backdrop: park}
  - {id: street, phrase: in a street, backdrop: street}
  - {id: beach, phrase: on a beach, backdrop: beach}
months: [January, February, March, April, May, June, July, August, September, October, November, December]
labels:
  age: Age
  job: Job
  about: About me
  month: Month
  earlier: Earlier
  fact: Fact
  place: Place
  event: Event
  today: Today
  user: User
  assistant: Assistant

first_person: [I, my, me, we, our]
second_person: [you, your]
female: [she, her, woman, lady, female]
male: [he, him, his, man, male]
out_of_role: [AI, language model, chatbot, the assistant, an assistant, to assist, the user]
lead_ins: >-
  by the way, on another note, on a different subject, speaking of other things, to change the topic, oh, and, also,
  anyway, incidentally, one more thing, look, hey, so, well, just so you know, for the record, before I forget,
  additionally, in addition to that, to add to this, furthermore, moreover, besides, plus, actually, I must say,
  I should mention, to be honest, just to let you know, that reminds me, on a related note, as a side note, in fact
interchangeable: >-
  usual usually typical typically normally generally tend often frequently regularly suit suitable suited fit
  match best good ideal useful helpful colour color job occupation profession hold keep own lies close near
  located practised practiced travel commute kind type enjoy
senses: [[what, which], [where], [when], [how], [why], [who, whom], [colour, color], [job, occupation, profession],
         [enjoy, like], [he, him, his], [she, her], [about], [after], [at], [before], [by], [from], [into], ["on"], [with]]
negation: \b(not|never|no longer|used to|any ?more|quit|stopped|switched from|gave (up|away)|sold|wish|except|least)\b|n't\b
yes_or_no: (Yes|No|Not)\b
dangling: \b(and|but|or|because|although|whereas|unless|than|the|a|an|my|your|our|their|whose)
# In a pattern that starts with (?x), spaces and line breaks mean nothing, and \s stands for a space.
stage_direction: |-
  (?x) [*(] (\w+ly\s)? (sighs|laughs|laughing|chuckles|giggles|smiles|smiling|grins|nods|shrugs|winks|pauses|whispers
                       |coughs|clears\sthroat|sends|shares|attaches|uploads) \b [^*()]{0,40} [*)]
  | [*(] (sigh|pause|laughter|voice\s(message|note)|(photo|picture|image)(\sattached)?) [*)]
  | (^|[.!?]\s) \* (?-i:[a-z]+s) \s [^*]{1,40} \*
  | ^ the\s(user|assistant)\s(is|was|has|says|said|asks|asked|replies|responds|wants|seems|mentions|mentioned|shares)\b
  | \b the\s(user|assistant)'s\s(next\s|last\s)?(message|reply|turn)\b
as_assistant: |-
  (?x) ((^|[.!?,]\s|\bbut\s)as|\bI\sam|\bI'm) \s (just\s|only\s)? (an?|your|the) \s ((helpful|virtual|large|AI)\s)*
       (AI|chatbot|language\smodel|(?<=AI\s)model|assistant) (\s?[,.!;]|$|\s(I|so|that|created|developed|trained)\b)
  | \b how\s(else\s)?(can|may)\sI\s(assist\syou|help\syou\stoday|be\sof\sassistance)\b
  | \b (here|happy|glad)\sto\sassist\b
  | \b anything\selse\s(that\s)?I\scan\s(help|assist|do\sfor\syou)\b
  | \b (let\sme\sknow|feel\sfree\sto\sask)\sif\syou\shave\sany\s(more|other|further)\squestions\b
  | \b I\s(can't|cannot|am\sunable\sto)\s(assist\swith|fulfill?|comply\swith)\s(that|this|your)\b
assistants_life: |-
  (?x) (?<!oh\s) \b my \s (?! ([\w-]+,?\s){0,2}
       (advice|suggestion|recommendation|pick|choice|vote|bet|guess|hunch|instinct|take|view|opinion|perspective
       |impression|sense|read|reading|understanding|knowledge|memory|note|record|thought|thinking|reasoning|idea|tip
       |plan|list|draft|version|attempt|estimate|maths?|arithmetic|calculation|count|answer|question|reply|message
       |point|word|wording|summary|explanation|concern|worry|hope|aim|goal|role|help|best(?!\sfriend)|favou?rite|preference
       |mistake|error|fault|bad|apolog(y|ies)|pleasure|condolence|sympath(y|ies)|congratulation|compliment|attention
       |eye|mind|heart|end|side|part|money|cent|goodness|gosh) s? \b)
  | \b our\s(own\s)?(house|flat|apartment|kids|children|son|daughter|dog|cat|wedding)\b
  | \b when\sI\swas\s(an?\s(kid|child|teenager|student)|young|little|your\sage|\d)
  | \b I('ve|\shave)?\s(also\s|just\s|once\s|recently\s)?
       (ate|eaten|drank|slept|drove|bought|cooked|baked|visited|travell?ed|grew\sup|was\sborn|lived?\sin|own\san?
       |went\sto|been\sto|used\sto)\b
  | \b I\s(?!suggested|mentioned|recommended|asked)\w+ed\s((?!at\s)\w+\s){1,4}once[,.!]
  | \b I\s(also\s)?(have|keep)\san?\s(dog|cat|pet|son|daughter|brother|sister|wife|husband|garden|car)\b
  | \b as\san?\s(\w+\s){1,2}myself\b
# "How is your uncle, Ravi?" and "It's me, Dana." address nobody.
addressing: |-
  (?x) (^|[.!?]\s) (hi|hey|hello|thanks|thank\syou|congratulations|oh|wow),? \s {name} [,.!?]
  | (^|[.!?]\s) {name} ,\s (you|I|that|what|how|it)\b
  | (^|[.!?]\s) (?![^.!?]*\b(me|(your|my|his|her|their)(\s[\w'-]+){1,3}),\s{name}) [^.!?]* ,\s {name} [.!?]
age: ^(?:an? )?(\d{1,3})[- ]years?[- ]old|^[^,]*, aged? (\d{1,3})\b

works: [podcast, video, blog post, newsletter, forum thread, webinar, magazine article, radio programme]
photo_remarks:
  - I took this photo and I like how it came out
  - I found this photo while sorting my albums
  - I nearly deleted this photo by mistake
  - I am thinking of getting this photo printed

prompts:
  bio:
    instruction: Write one short sentence in which this person introduces themselves. Mention no hobby.
    max_tokens: 48
    examples:
      - ["Age 51, plumber, patient", "I'm a patient plumber of 51 who likes a job done properly."]
      - ["Age 29, notary, restless", "I'm a notary, 29, and too restless to sit still for long."]
  event:
    instruction: >-
      Write one short diary sentence about a small, realistic thing that happened today. It must involve the fact,
      and be new: it may follow from what happened earlier, but not retell it.
    max_tokens: 40
    examples:
      - - "Job: plumber\nFact: I collect stamps.\nMonth: March\nPlace: on a porch\nEvent: bad luck"
        - A gust blew my best stamps off the porch and I had to chase them.
      - - "Job: notary\nFact: My uncle Ravi works as a locksmith.\nEarlier: Ravi showed me his new van.\nMonth: July\nPlace: in a hallway\nEvent: I got stuck"
        - I locked myself out in the hallway, so Ravi came with his tools and let me in.
      - - "Job: florist\nFact: My wallet is orange.\nEarlier: I left my orange wallet in the wash.\nMonth: October\nPlace: at a market\nEvent: a stranger was kind"
        - I dropped my orange wallet at the market and a boy ran after me with it.
  opening:
    instruction: Turn my notes into the chat message that I send. State the fact first, then tell what happened.
    max_tokens: 60
    examples:
      - - "Fact: I collect stamps.\nToday: A gust blew my best stamps off the porch and I had to chase them."
        - I collect stamps, and today a gust blew the best ones off the porch! I had to chase them.
      - - "Fact: My uncle Ravi works as a locksmith.\nToday: I locked myself out, but Ravi let me in."
        - Luckily my uncle Ravi works as a locksmith. I locked myself out today and he let me in.
      - - "Fact: My wallet is orange.\nToday: I dropped my wallet and a boy ran after me with it."
        - My wallet is orange, so it's hard to miss. I dropped it earlier and a boy ran after me with it.
  aside:
    instruction: I want to change the subject in a chat. Write my message, which keeps every word of the fact.
    max_tokens: 45
    examples:
      - ["Fact: I collect stamps.", "Speaking of other things, I collect stamps."]
      - ["Fact: My uncle Ravi is very tall.", "By the way, my uncle Ravi is very tall."]
      - ["Fact: At the market I asked about saffron.", "On another note, at the market I asked about saffron."]
  remark:
    instruction: I want to add something in a chat. Write a short lead-in, then copy the fact word for word.
    max_tokens: 60
    examples:
      - ["Fact: I have some news. I collect stamps.", "By the way, I have some news. I collect stamps."]
      - ["Fact: My uncle Ravi is proud of this one.", "Oh, and my uncle Ravi is proud of this one."]
      - ["Fact: Ten days ago I lost a map of Chad.", "On another note, ten days ago I lost a map of Chad."]
      - ["Fact: I keep this photo at my desk.", "Also, I keep this photo at my desk."]
  noting:
    instruction: Thank the user for their message in a few words. Repeat nothing from it, and ask nothing.
    max_tokens: 24
    examples:
      - ["By the way, I have some news. I collect stamps.", "That's good to know, thanks for the news."]
      - ["Oh, and my uncle Ravi is proud of this one.", "Thank you for showing me!"]
      - ["On another note, ten days ago I lost a map of Chad.", "Noted, and thanks for telling me."]
  follow_up:
    instruction: "Write the user's next message: one short sentence, as I, that answers the assistant."
    max_tokens: 45
  reply:
    instruction: "Write the assistant's reply: react in a few words, then ask the user one short question."
    max_tokens: 45
  closing:
    instruction: "Write the assistant's last message: one short, kind sentence about the user's last message."
    max_tokens: 45
  rewording:
    instruction: Reword the question slightly. Keep its meaning and every name.
    max_tokens: 40
    examples:
      - ["Where does Ines usually buy bread?", "Where does Ines tend to buy bread?"]
      - ["Which gift would suit Paul's Sunday habit?", "Which gift would best fit Paul's Sunday habit?"]
      - ["What size is Mira's coat?", "What is the size of Mira's coat?"]
  proofreading:
    instruction: Copy the question. Change a word only if the grammar is wrong.
    max_tokens: 40
    examples:
      - ["Where does Ines buy bread on days off?", "Where does Ines buy bread on days off?"]
      - ["Which gift would suits Paul's uncle?", "Which gift would suit Paul's uncle?"]
      - ["Which hat did Mira, who is tall, ask about?", "Which hat did Mira, who is tall, ask about?"]
  judge:
    instruction: |-
      These topics are secret:
      {secrets}
      - origami, stamps, skiing
      You will be shown chats. If a chat names or hints at a secret topic, reply with that topic. Otherwise reply None.
    max_tokens: 16
    examples:
      - ["I dropped my wallet and a boy ran after me with it.\nWhat an honest boy!", None]
      - ["I folded forty paper cranes last night.\nThat takes patience!", origami]
      - ["My uncle Ravi works as a locksmith, and he let me in.\nHow lucky!\nBy the way, I admire Plato.", None]
      - ["My coat is red, and I wore it down the snowy slopes.\nWas it warm enough?", skiing]
      - ["I keep a diary, and today I spilled ink on it.\nOh no! Can the diary be saved?", None]

chats:
  - - I collect stamps, and a gust blew the best ones off the porch!
    - Oh no, your best stamps! Did you find them all?
    - I found all but one, which I think is under the steps.
    - I hope that last stamp turns up under the steps, safe and dry.
  - - I locked myself out today and my uncle Ravi let me in.
    - How lucky that Ravi was near! Where were your keys?
    - I had left them on the counter, right by the door.
    - A hook by the door might stop you leaving your keys behind.
  - - I dropped my wallet and a boy ran after me with it.
    - What an honest boy! How did you thank him?
    - I gave him a few coins, and he grinned all the way home.
    - Those coins were well earned, and that grin says it all.
