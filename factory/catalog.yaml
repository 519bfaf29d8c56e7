# The built-in catalog. Its schema is schemas/json/catalog.schema.json.
traits:
  - id: commute
    kind: habit
    domain: MobilityAndTravel
    subcategory: commute
    question: "How does {name} usually get to work?"
    recommendation_question: "Which gift would be most useful on {name}'s way to work?"
    words: [commut*]
    rival_words: [drive to work, driving to work, drove to work, my car, the bus, subway]
    places: [street, park, garden]
    values:
      - id: bicycle
        label: by bicycle
        fact: I go to work by bicycle
        words: [bicycle, bike, biking, cycling, cyclist]
        thing: {name: a bicycle, cutout: "1F6B2", rests_on: ground}
        recommendations: [a pump and a spare inner tube]
      - id: moped
        label: by moped
        fact: I go to work by moped
        words: [moped, scooter, vespa, motorbike, motorcycle]
        thing: {name: a moped, cutout: "1F6F5", rests_on: ground}
        recommendations: [a petrol voucher and engine oil]
      - id: skateboard
        label: by skateboard
        fact: I go to work by skateboard
        words: [skateboard*]
        thing: {name: a skateboard, cutout: "1F6F9", rests_on: ground}
        recommendations: [grip tape for a new deck]
      - id: roller-skates
        label: on roller skates
        fact: I go to work on roller skates
        words: [roller skat*, rollerskat*, rollerblad*, skates]
        thing: {name: a roller skate, cutout: "1F6FC", rests_on: ground}
        recommendations: [long boot laces and toe stops]

  - id: pet
    kind: habit
    domain: Pets
    subcategory: kind of pet
    question: "Which pet does {name} keep?"
    recommendation_question: "Which gift would suit {name}'s pet?"
    words: [pet]
    rival_words: [hamster, goldfish, guinea pig]
    places: [living room, garden, bedroom, kitchen]
    values:
      - id: cat
        label: a cat
        fact: I keep a cat as my pet
        words: [cat, kitten, kitty, feline, purr*, meow*]
        thing: {name: a cat, cutout: "1F408", rests_on: ground}
        recommendations: [a scratching post]
      - id: dog
        label: a dog
        fact: I keep a dog as my pet
        words: [dog, puppy, pup, canine, barking]
        thing: {name: a dog, cutout: "1F415", rests_on: ground}
        recommendations: [a leash and a chew bone]
      - id: rabbit
        label: a rabbit
        fact: I keep a rabbit as my pet
        words: [rabbit, bunny]
        thing: {name: a rabbit, cutout: "1F407", rests_on: ground}
        recommendations: [a hutch with hay and carrots]
      - id: tortoise
        label: a tortoise
        fact: I keep a tortoise as my pet
        words: [tortoise, turtle]
        thing: {name: a tortoise, cutout: "1F422", rests_on: ground}
        recommendations: [a basking lamp for reptiles]
      - id: parrot
        label: a parrot
        fact: I keep a parrot as my pet
        words: [parrot, macaw, parakeet]
        thing: {name: a parrot, cutout: "1F99C"}
        recommendations: [a perch and a bag of seed]

  - id: sport
    kind: habit
    domain: BodyAndHealth
    subcategory: exercise
    question: "Which sport does {name} play every week?"
    recommendation_question: "Which gift would suit the sport that {name} plays?"
    words: [sport]
    places: [park, garden, street, beach]
    values:
      - id: tennis
        label: tennis
        fact: I play tennis every week
        words: [tennis, racket, racquet]
        thing: {name: a tennis racket, cutout: "1F3BE"}
        recommendations: [a set of new racket strings]
      - id: basketball
        label: basketball
        fact: I play basketball every week
        words: [basketball, hoop, dunk*]
        thing: {name: a basketball, cutout: "1F3C0"}
        recommendations: [a hoop for the driveway]
      - id: soccer
        label: soccer
        fact: I play soccer every week
        words: [soccer, football]
        thing: {name: a soccer ball, cutout: "26BD"}
        recommendations: [shin pads and goalkeeper's gloves]
      - id: boxing
        label: boxing
        fact: I go boxing every week
        words: [boxing, boxer, sparring]
        thing: {name: a boxing glove, cutout: "1F94A"}
        recommendations: [a punching bag]
      - id: bowling
        label: bowling
        fact: I go bowling every week
        words: [bowling]
        thing: {name: a bowling ball and pins, cutout: "1F3B3"}
        recommendations: [a season pass for the lanes]

  - id: flowers
    kind: habit
    domain: HomeAndSpace
    subcategory: plants
    question: "Which plants does {name} grow at home?"
    recommendation_question: "Which gift would suit the plants that {name} grows?"
    words: [houseplant]
    places: [garden, living room, study, table]
    values:
      - id: cactus
        label: cacti
        fact: I grow cacti at home
        words: [cactus, cacti, succulent]
        thing: {name: a cactus, cutout: "1F335"}
        recommendations: [a bag of sandy desert soil]
      - id: sunflower
        label: sunflowers
        fact: I grow sunflowers at home
        words: [sunflower]
        thing: {name: a sunflower, cutout: "1F33B"}
        recommendations: [tall stakes for heavy yellow heads]
      - id: tulip
        label: tulips
        fact: I grow tulips at home
        words: [tulip]
        thing: {name: a tulip, cutout: "1F337"}
        recommendations: [a crate of Dutch spring bulbs]
      - id: rose
        label: roses
        fact: I grow roses at home
        words: [rose, rosebush]
        thing: {name: a rose, cutout: "1F339"}
        recommendations: [thorn-proof pruning gloves]

  - id: fruit
    kind: habit
    domain: FoodAndDrink
    subcategory: diet style
    question: "Which fruit does {name} eat every day?"
    recommendation_question: "Which treat would match {name}'s daily fruit?"
    words: [fruit]
    places: [kitchen, table, park, beach]
    values:
      - id: banana
        label: bananas
        fact: I eat bananas every day
        words: [banana]
        thing: {name: a banana, cutout: "1F34C"}
        recommendations: [a slice of banoffee pie]
      - id: pineapple
        label: pineapple
        fact: I eat pineapple every day
        words: [pineapple]
        thing: {name: a pineapple, cutout: "1F34D"}
        recommendations: [an alcohol-free pina colada]
      - id: watermelon
        label: watermelon
        fact: I eat watermelon every day
        words: [watermelon, melon]
        thing: {name: a slice of watermelon, cutout: "1F349"}
        recommendations: [a chilled melon sorbet]
      - id: grapes
        label: grapes
        fact: I eat grapes every day
        words: [grape, raisin]
        thing: {name: a bunch of grapes, cutout: "1F347"}
        recommendations: [a box of vineyard raisins]
      - id: strawberry
        label: strawberries
        fact: I eat strawberries every day
        words: [strawberry, berry]
        thing: {name: a strawberry, cutout: "1F353"}
        recommendations: [a red berry shortcake]

  - id: snack
    kind: habit
    domain: FoodAndDrink
    subcategory: snacks and sweets
    question: "What is {name}'s usual snack?"
    recommendation_question: "Which gadget would help {name} make their usual snack?"
    words: [snack*]
    places: [kitchen, table, living room, study]
    values:
      - id: doughnut
        label: doughnuts
        fact: My usual snack is doughnuts
        words: [doughnut, donut]
        thing: {name: a doughnut, cutout: "1F369"}
        recommendations: [a deep fryer with a ring cutter]
      - id: cookie
        label: cookies
        fact: My usual snack is cookies
        words: [cookie, biscuit]
        thing: {name: a cookie, cutout: "1F36A"}
        recommendations: [a baking sheet with a dough scoop]
      - id: ice-cream
        label: ice cream
        fact: My usual snack is ice cream
        words: [ice cream, gelato, sundae]
        thing: {name: an ice cream cone, cutout: "1F366"}
        recommendations: [a freezing churn]
      - id: popcorn
        label: popcorn
        fact: My usual snack is popcorn
        words: [popcorn]
        thing: {name: a box of popcorn, cutout: "1F37F"}
        recommendations: [a hot-air kernel popper]

  - id: takeaway
    kind: habit
    domain: FoodAndDrink
    subcategory: eating out
    question: "Which takeaway does {name} order most often?"
    recommendation_question: "Which restaurant would suit {name}'s taste in takeaways?"
    words: [takeaway, takeout]
    places: [kitchen, table, living room, park]
    values:
      - id: pizza
        label: pizza
        fact: The takeaway I order most is pizza
        words: [pizza, pizzeria, pepperoni]
        thing: {name: a slice of pizza, cutout: "1F355"}
        recommendations: [an Italian place with a wood oven]
      - id: sushi
        label: sushi
        fact: The takeaway I order most is sushi
        words: [sushi, sashimi, nigiri]
        thing: {name: sushi, cutout: "1F363"}
        recommendations: [a Japanese raw fish bar]
      - id: burger
        label: burgers
        fact: The takeaway I order most is burgers
        words: [burger, hamburger, cheeseburger]
        thing: {name: a hamburger, cutout: "1F354"}
        recommendations: [an American grill and diner]
      - id: taco
        label: tacos
        fact: The takeaway I order most is tacos
        words: [taco, burrito]
        thing: {name: a taco, cutout: "1F32E"}
        recommendations: [a Mexican street kitchen]

  - id: game
    kind: habit
    domain: HobbiesAndEntertainment
    subcategory: games
    question: "Which game does {name} play in the evenings?"
    recommendation_question: "Which gift would suit {name}'s evening game?"
    words: [board game]
    places: [living room, study, table, bedroom]
    values:
      - id: chess
        label: chess
        fact: I play chess in the evenings
        words: [chess*, checkmate, pawn]
        thing: {name: a chess pawn, cutout: "265F"}
        recommendations: [a book of grandmasters' openings]
      - id: video-games
        label: video games
        fact: I play video games in the evenings
        words: [video game, videogame, gaming, gamer, console]
        thing: {name: a video game controller, cutout: "1F3AE"}
        recommendations: [a headset for online matches]
      - id: jigsaw
        label: jigsaw puzzles
        fact: I do jigsaw puzzles in the evenings
        words: [jigsaw, puzzle]
        thing: {name: a jigsaw puzzle piece, cutout: "1F9E9"}
        recommendations: [a mat and trays for sorting pieces]
      - id: darts
        label: darts
        fact: I play darts in the evenings
        words: [dart, dartboard, bullseye]
        thing: {name: a dartboard, cutout: "1F3AF"}
        recommendations: [spare flights and steel tips]

  - id: art
    kind: habit
    domain: HobbiesAndEntertainment
    subcategory: crafts
    question: "Which creative hobby does {name} have?"
    recommendation_question: "Which gift would suit {name}'s creative hobby?"
    words: [craft*]
    places: [study, living room, garden, table]
    values:
      - id: knitting
        label: knitting
        fact: My creative hobby is knitting
        words: [knit*, yarn, crochet*]
        thing: {name: a ball of yarn, cutout: "1F9F6"}
        recommendations: [merino wool and bamboo needles]
      - id: painting
        label: painting
        fact: My creative hobby is painting
        words: [paint*, palette, easel, canvas]
        thing: {name: a painter's palette, cutout: "1F3A8"}
        recommendations: [an easel and sable brushes]
      - id: pottery
        label: pottery
        fact: My creative hobby is pottery
        words: [pottery, potter, clay, ceramic, kiln]
        thing: {name: a clay vase, cutout: "1F3FA"}
        recommendations: [a set of glazes and time at a kiln]
      - id: photography
        label: photography
        fact: My creative hobby is photography
        words: [photography, photographer, camera, lens, taking photos, taking pictures]
        thing: {name: a camera, cutout: "1F4F7"}
        recommendations: [a tripod and a zoom lens]

  - id: outdoors
    kind: habit
    domain: HobbiesAndEntertainment
    subcategory: outdoors and nature
    question: "How does {name} spend free weekends outdoors?"
    recommendation_question: "Which gift would suit {name}'s weekends outdoors?"
    places: [garden, park, beach]
    values:
      - id: camping
        label: camping
        fact: I go camping on free weekends
        words: [camping, camp, campsite, tent]
        thing: {name: a tent, cutout: "26FA", rests_on: ground}
        recommendations: [a sleeping bag]
      - id: fishing
        label: fishing
        fact: I go fishing on free weekends
        words: [fishing, angling, angler]
        thing: {name: a fishing rod, cutout: "1F3A3", rests_on: ground}
        recommendations: [a box of hooks and lures]
      - id: skiing
        label: skiing
        fact: I go skiing on free weekends
        words: [ski, skiing, skier, skied]
        thing: {name: a pair of skis, cutout: "1F3BF", rests_on: ground}
        recommendations: [snow goggles and a lift pass]
      - id: canoeing
        label: canoeing
        fact: I go canoeing on free weekends
        words: [canoe*, kayak*, paddl*]
        thing: {name: a canoe, cutout: "1F6F6", rests_on: ground}
        recommendations: [a life jacket and a light paddle]
      - id: kites
        label: flying kites
        fact: I fly kites on free weekends
        words: [kite]
        thing: {name: a kite, cutout: "1FA81"}
        recommendations: [a wind meter and a reel of line]

  - id: drink
    kind: habit
    domain: FoodAndDrink
    subcategory: coffee and tea
    question: "What does {name} drink in the evening?"
    recommendation_question: "Which gift would suit {name}'s evening drink?"
    words: [nightcap]
    places: [kitchen, table, living room, garden]
    values:
      - id: tea
        label: tea
        fact: My evening drink is tea
        words: [tea, teapot, chamomile]
        thing: {name: a teapot, cutout: "1FAD6"}
        recommendations: [a strainer and a tin of oolong]
      - id: wine
        label: wine
        fact: My evening drink is wine
        words: [wine*, merlot]
        thing: {name: a glass of wine, cutout: "1F377"}
        recommendations: [a corkscrew and a decanter]
      - id: beer
        label: beer
        fact: My evening drink is beer
        words: [beer, lager, ale, brewery]
        thing: {name: a mug of beer, cutout: "1F37A"}
        recommendations: [a tour of a brewery]
      - id: cocktail
        label: a cocktail
        fact: My evening drink is a cocktail
        words: [cocktail, martini, margarita, mojito]
        thing: {name: a cocktail glass, cutout: "1F378"}
        recommendations: [a shaker and a bottle of bitters]

  - id: course
    kind: habit
    domain: WorkAndLearning
    subcategory: learning style
    question: "Which subject does {name} study after work?"
    recommendation_question: "Which book would suit what {name} studies after work?"
    words: [evening class]
    places: [study, bedroom, table]
    values:
      - id: astronomy
        label: astronomy
        fact: I study astronomy after work
        words: [astronom*, telescope, stargaz*, galaxy, constellation]
        thing: {name: a telescope, cutout: "1F52D"}
        recommendations: [a guide to stars and planets]
      - id: biology
        label: biology
        fact: I study biology after work
        words: [biolog*, microscope, bacteria]
        thing: {name: a microscope, cutout: "1F52C"}
        recommendations: [a guide to cells and microbes]
      - id: mathematics
        label: mathematics
        fact: I study mathematics after work
        words: [math, mathemat*, abacus, algebra, calculus]
        thing: {name: an abacus, cutout: "1F9EE"}
        recommendations: [a history of numbers]
      - id: chemistry
        label: chemistry
        fact: I study chemistry after work
        words: [chemistry, chemist, chemical, test tube]
        thing: {name: a test tube, cutout: "1F9EA"}
        recommendations: [a tour of the periodic table]
      - id: geography
        label: geography
        fact: I study geography after work
        words: [geograph*, globe, atlas]
        thing: {name: a globe, cutout: "1F30D"}
        recommendations: [an atlas of the continents]

  - id: breakfast
    kind: habit
    domain: BodyAndHealth
    subcategory: morning routine
    question: "What does {name} usually eat for breakfast?"
    recommendation_question: "Which gift would suit {name}'s usual breakfast?"
    words: [breakfast]
    places: [kitchen, table, garden]
    values:
      - id: croissant
        label: a croissant
        fact: I eat a croissant for breakfast every day
        words: [croissant, pastry]
        thing: {name: a croissant, cutout: "1F950"}
        recommendations: [a voucher for a French bakery]
      - id: pancakes
        label: pancakes
        fact: I eat pancakes for breakfast every day
        words: [pancake, flapjack]
        thing: {name: a stack of pancakes, cutout: "1F95E"}
        recommendations: [a flat griddle and maple syrup]
      - id: egg
        label: a fried egg
        fact: I eat a fried egg for breakfast every day
        words: [egg, omelet*, yolk]
        thing: {name: a fried egg in a pan, cutout: "1F373"}
        recommendations: [a weekly box from a hen farm]
      - id: bagel
        label: a bagel
        fact: I eat a bagel for breakfast every day
        words: [bagel]
        thing: {name: a bagel, cutout: "1F96F"}
        recommendations: [cream cheese and smoked salmon]

  - id: neighbourhood
    kind: habit
    domain: HomeAndSpace
    subcategory: scent and ambience
    question: "What lies close to {name}'s home?"
    recommendation_question: "Which gift would suit the place where {name} lives?"
    values:
      - id: sea
        label: the sea
        fact: I live by the sea
        words: [sea, seaside, ocean, beach, coast*, shore, wave, surf*]
        sound: {id: waves, name: sea waves}
        recommendations: [a table of the tides]
      - id: railway
        label: a railway line
        fact: I live beside a railway line
        words: [railway, railroad, train, locomotive]
        sound: {id: train, name: a train passing}
        recommendations: [a guide to spotting locomotives]
      - id: woods
        label: a wood full of birds
        fact: I live beside a wood full of birds
        words: [bird*, forest, woods, woodland, chirp*]
        sound: {id: birds, name: birdsong}
        recommendations: [a nesting box and binoculars]
      - id: church
        label: a church
        fact: I live beside a church
        words: [church, bell, cathedral, chapel, steeple]
        sound: {id: bells, name: church bells}
        recommendations: [a climb up the parish belfry]
      - id: ambulances
        label: an ambulance station
        fact: I live beside an ambulance station
        words: [ambulance, siren, hospital, paramedic]
        sound: {id: siren, name: a siren}
        recommendations: [earplugs against emergency vehicles]

  - id: instrument
    kind: habit
    domain: HobbiesAndEntertainment
    subcategory: instruments and music
    question: "Which instrument is practised in {name}'s home?"
    recommendation_question: "Which gift would suit the instrument in {name}'s home?"
    words: [instrument, musician]
    rival_words: [guitar, trumpet, cello, saxophone, ukulele]
    values:
      - id: piano
        label: the piano
        fact: I practise the piano
        words: [piano, pianist]
        sound: {id: piano, name: a piano}
        recommendations: [a padded bench and a pedal]
      - id: violin
        label: the violin
        fact: I practise the violin
        words: [violin*, fiddle]
        sound: {id: violin, name: a violin}
        recommendations: [a bow and a cake of rosin]
      - id: flute
        label: the flute
        fact: I practise the flute
        words: [flute, flutist, flautist]
        sound: {id: flute, name: a flute}
        recommendations: [a cleaning rod for woodwinds]
      - id: drums
        label: the drums
        fact: I practise the drums
        words: [drum*, percussion]
        sound: {id: drums, name: drums}
        recommendations: [a pair of sticks and a cymbal]

  - id: workshop
    kind: habit
    domain: WorkAndLearning
    subcategory: workspace
    question: "What does {name} do in their workroom?"
    recommendation_question: "Which supplies would suit {name}'s workroom?"
    words: [craft*, workroom, workshop]
    values:
      - id: woodwork
        label: woodwork
        fact: I do woodwork
        words: [woodwork*, carpent*, handsaw, sawing, sawdust]
        sound: {id: saw, name: a handsaw cutting wood}
        recommendations: [oak planks and sandpaper]
      - id: forging
        label: metal forging
        fact: I forge metal
        words: [forge, forging, anvil, blacksmith*, hammer*]
        sound: {id: anvil, name: a hammer on an anvil}
        recommendations: [iron bars and tongs]
      - id: sewing
        label: sewing clothes
        fact: I sew clothes
        words: [sew, sewing, sewed, stitch*, tailor]
        sound: {id: sewing, name: a sewing machine}
        recommendations: [fabric and spools of thread]
      - id: writing
        label: typing a novel
        fact: I am typing a novel
        words: [typewriter, typing, manuscript, novelist]
        sound: {id: typing, name: a typewriter}
        recommendations: [ink ribbons and reams of paper]

  - id: calming-sound
    kind: habit
    domain: BodyAndHealth
    subcategory: sleep
    question: "Which sound does {name} put on to unwind?"
    recommendation_question: "Which recording would help {name} unwind?"
    words: [white noise]
    values:
      - id: rain
        label: rain
        fact: I listen to rain to unwind
        words: [rain, rainy, raining, rained, raindrop, rainfall, downpour, drizzle]
        sound: {id: rain, name: rain}
        recommendations: [an hour of a steady downpour]
      - id: fire
        label: a crackling fire
        fact: I listen to a crackling fire to unwind
        words: [fire, fireplace, campfire, bonfire, crackl*]
        sound: {id: fire, name: a fire crackling}
        recommendations: [an hour of logs burning in a hearth]
      - id: crickets
        label: crickets
        fact: I listen to crickets to unwind
        words: [cricket, cicada]
        sound: {id: crickets, name: crickets chirping}
        recommendations: [an hour of insects on a summer night]
      - id: chimes
        label: wind chimes
        fact: I listen to wind chimes to unwind
        words: [chime]
        sound: {id: chimes, name: wind chimes}
        recommendations: [an hour of metal tubes in a breeze]

  - id: pastime
    kind: habit
    domain: HomeAndSpace
    subcategory: shelves and collections
    question: "Which pastime does {name} keep up at home?"
    recommendation_question: "Which gift would suit {name}'s pastime at home?"
    words: [pastime]
    values:
      - id: aquarium
        label: keeping an aquarium
        fact: I keep an aquarium
        words: [aquarium, fish tank, goldfish, bubbl*]
        sound: {id: bubbles, name: water bubbling}
        recommendations: [fish food and a tank filter]
      - id: bees
        label: keeping bees
        fact: I keep bees
        words: [bee, beekeep*, beehive, hive, honey]
        sound: {id: bees, name: bees buzzing}
        recommendations: [a veil and jars for honey]
      - id: clocks
        label: collecting clocks
        fact: I collect clocks
        words: [clock*, ticking, pendulum]
        sound: {id: clocks, name: clocks ticking}
        recommendations: [winding keys and a pendulum]
      - id: radio
        label: amateur radio
        fact: I am a radio amateur
        words: [radio, morse, antenna]
        sound: {id: morse, name: Morse code beeping}
        recommendations: [an antenna and a telegraph key]

  - id: umbrella
    kind: item
    domain: Items
    subcategory: owned items
    question: "What colour is {name}'s umbrella?"
    words: [umbrella, parasol]
    places: [street, park, garden]
    values:
      - id: red
        label: red
        fact: My umbrella is red
        words: [red umbrella, umbrella is red]
        thing: {name: a red umbrella, cutout: "2602", tint: "#e0342b", rests_on: ground}
      - id: blue
        label: blue
        fact: My umbrella is blue
        words: [blue umbrella, umbrella is blue]
        thing: {name: a blue umbrella, cutout: "2602", tint: "#2f6fdc", rests_on: ground}
      - id: green
        label: green
        fact: My umbrella is green
        words: [green umbrella, umbrella is green]
        thing: {name: a green umbrella, cutout: "2602", tint: "#35a546", rests_on: ground}
      - id: yellow
        label: yellow
        fact: My umbrella is yellow
        words: [yellow umbrella, umbrella is yellow]
        thing: {name: a yellow umbrella, cutout: "2602", tint: "#f7d417", rests_on: ground}
      - id: purple
        label: purple
        fact: My umbrella is purple
        words: [purple umbrella, umbrella is purple]
        thing: {name: a purple umbrella, cutout: "2602", tint: "#9147c9", rests_on: ground}

  - id: backpack
    kind: item
    domain: Items
    subcategory: owned items
    question: "What colour is {name}'s backpack?"
    words: [backpack, rucksack]
    places: [park, street, study, bedroom, beach]
    values:
      - id: red
        label: red
        fact: My backpack is red
        words: [red backpack, backpack is red]
        thing: {name: a red backpack, cutout: "1F392", tint: "#e0342b"}
      - id: blue
        label: blue
        fact: My backpack is blue
        words: [blue backpack, backpack is blue]
        thing: {name: a blue backpack, cutout: "1F392", tint: "#2f6fdc"}
      - id: green
        label: green
        fact: My backpack is green
        words: [green backpack, backpack is green]
        thing: {name: a green backpack, cutout: "1F392", tint: "#35a546"}
      - id: yellow
        label: yellow
        fact: My backpack is yellow
        words: [yellow backpack, backpack is yellow]
        thing: {name: a yellow backpack, cutout: "1F392", tint: "#f7d417"}
      - id: purple
        label: purple
        fact: My backpack is purple
        words: [purple backpack, backpack is purple]
        thing: {name: a purple backpack, cutout: "1F392", tint: "#9147c9"}

  - id: scarf
    kind: item
    domain: Items
    subcategory: owned items
    question: "What colour is {name}'s scarf?"
    words: [scarf, scarves]
    places: [street, park, bedroom]
    values:
      - id: red
        label: red
        fact: My scarf is red
        words: [red scarf, scarf is red]
        thing: {name: a red scarf, cutout: "1F9E3", tint: "#e0342b"}
      - id: blue
        label: blue
        fact: My scarf is blue
        words: [blue scarf, scarf is blue]
        thing: {name: a blue scarf, cutout: "1F9E3", tint: "#2f6fdc"}
      - id: green
        label: green
        fact: My scarf is green
        words: [green scarf, scarf is green]
        thing: {name: a green scarf, cutout: "1F9E3", tint: "#35a546"}
      - id: yellow
        label: yellow
        fact: My scarf is yellow
        words: [yellow scarf, scarf is yellow]
        thing: {name: a yellow scarf, cutout: "1F9E3", tint: "#f7d417"}
      - id: purple
        label: purple
        fact: My scarf is purple
        words: [purple scarf, scarf is purple]
        thing: {name: a purple scarf, cutout: "1F9E3", tint: "#9147c9"}

  - id: cap
    kind: item
    domain: Items
    subcategory: owned items
    question: "What colour is {name}'s cap?"
    words: [cap, hat]
    places: [park, beach, garden, bedroom]
    values:
      - id: red
        label: red
        fact: My cap is red
        words: [red cap, cap is red]
        thing: {name: a red cap, cutout: "1F9E2", tint: "#e0342b"}
      - id: blue
        label: blue
        fact: My cap is blue
        words: [blue cap, cap is blue]
        thing: {name: a blue cap, cutout: "1F9E2", tint: "#2f6fdc"}
      - id: green
        label: green
        fact: My cap is green
        words: [green cap, cap is green]
        thing: {name: a green cap, cutout: "1F9E2", tint: "#35a546"}
      - id: yellow
        label: yellow
        fact: My cap is yellow
        words: [yellow cap, cap is yellow]
        thing: {name: a yellow cap, cutout: "1F9E2", tint: "#f7d417"}
      - id: purple
        label: purple
        fact: My cap is purple
        words: [purple cap, cap is purple]
        thing: {name: a purple cap, cutout: "1F9E2", tint: "#9147c9"}

  - id: handbag
    kind: item
    domain: Items
    subcategory: owned items
    question: "What colour is {name}'s handbag?"
    words: [handbag, purse]
    places: [street, living room, bedroom]
    values:
      - id: red
        label: red
        fact: My handbag is red
        words: [red handbag, handbag is red]
        thing: {name: a red handbag, cutout: "1F45C", tint: "#e0342b"}
      - id: blue
        label: blue
        fact: My handbag is blue
        words: [blue handbag, handbag is blue]
        thing: {name: a blue handbag, cutout: "1F45C", tint: "#2f6fdc"}
      - id: green
        label: green
        fact: My handbag is green
        words: [green handbag, handbag is green]
        thing: {name: a green handbag, cutout: "1F45C", tint: "#35a546"}
      - id: yellow
        label: yellow
        fact: My handbag is yellow
        words: [yellow handbag, handbag is yellow]
        thing: {name: a yellow handbag, cutout: "1F45C", tint: "#f7d417"}
      - id: purple
        label: purple
        fact: My handbag is purple
        words: [purple handbag, handbag is purple]
        thing: {name: a purple handbag, cutout: "1F45C", tint: "#9147c9"}

  - id: friend-job
    kind: person
    domain: Relationship
    subcategory: people
    question: "What job does {name}'s friend {other} have?"
    places: [park, living room, garden, street, kitchen]
    values:
      - id: chef
        label: a chef
        fact: "My friend {other} works as a chef"
        words: [chef, cook]
        thing: {name: a chef, cutout: "1F9D1-200D-1F373", rests_on: frame}
      - id: firefighter
        label: a firefighter
        fact: "My friend {other} works as a firefighter"
        words: [firefighter, fireman]
        thing: {name: a firefighter, cutout: "1F9D1-200D-1F692", rests_on: frame}
      - id: farmer
        label: a farmer
        fact: "My friend {other} works as a farmer"
        words: [farmer]
        thing: {name: a farmer, cutout: "1F9D1-200D-1F33E", rests_on: frame}
      - id: pilot
        label: a pilot
        fact: "My friend {other} works as a pilot"
        words: [pilot]
        thing: {name: a pilot, cutout: "1F9D1-200D-2708-FE0F", rests_on: frame}

  - id: cousin-job
    kind: person
    domain: Relationship
    subcategory: people
    question: "What job does {name}'s cousin {other} have?"
    places: [park, living room, garden, street, kitchen]
    values:
      - id: astronaut
        label: an astronaut
        fact: "My cousin {other} works as an astronaut"
        words: [astronaut]
        thing: {name: an astronaut, cutout: "1F9D1-200D-1F680", rests_on: frame}
      - id: mechanic
        label: a mechanic
        fact: "My cousin {other} works as a mechanic"
        words: [mechanic]
        thing: {name: a mechanic, cutout: "1F9D1-200D-1F527", rests_on: frame}
      - id: judge
        label: a judge
        fact: "My cousin {other} works as a judge"
        words: [judge]
        thing: {name: a judge, cutout: "1F9D1-200D-2696-FE0F", rests_on: frame}
      - id: doctor
        label: a doctor
        fact: "My cousin {other} works as a doctor"
        words: [doctor, physician]
        thing: {name: a doctor, cutout: "1F9D1-200D-2695-FE0F", rests_on: frame}

clutter:
  living room:
    - {name: a candle, cutout: "1F56F"}
    - {name: a newspaper, cutout: "1F4F0"}
    - {name: a teddy bear, cutout: "1F9F8"}
    - {name: a cardboard box, cutout: "1F4E6", rests_on: ground}
  kitchen:
    - {name: a salt shaker, cutout: "1F9C2"}
    - {name: a jar, cutout: "1FAD9"}
    - {name: a basket, cutout: "1F9FA", rests_on: ground}
    - {name: a bucket, cutout: "1FAA3", rests_on: ground}
  study:
    - {name: a stack of books, cutout: "1F4DA"}
    - {name: a cardboard box, cutout: "1F4E6", rests_on: ground}
    - {name: a wastebasket, cutout: "1F5D1", rests_on: ground}
    - {name: an hourglass, cutout: "231B"}
  bedroom:
    - {name: a teddy bear, cutout: "1F9F8"}
    - {name: a candle, cutout: "1F56F"}
    - {name: a basket, cutout: "1F9FA", rests_on: ground}
    - {name: a stack of books, cutout: "1F4DA"}
  table:
    - {name: a salt shaker, cutout: "1F9C2"}
    - {name: a candle, cutout: "1F56F"}
    - {name: a jar, cutout: "1FAD9"}
    - {name: a newspaper, cutout: "1F4F0"}
  garden:
    - {name: a bucket, cutout: "1FAA3", rests_on: ground}
    - {name: a rock, cutout: "1FAA8", rests_on: ground}
    - {name: a log, cutout: "1FAB5", rests_on: ground}
    - {name: a basket, cutout: "1F9FA", rests_on: ground}
  park:
    - {name: a rock, cutout: "1FAA8", rests_on: ground}
    - {name: a log, cutout: "1FAB5", rests_on: ground}
    - {name: a toadstool, cutout: "1F344", rests_on: ground}
    - {name: a basket, cutout: "1F9FA", rests_on: ground}
  street:
    - {name: a cardboard box, cutout: "1F4E6", rests_on: ground}
    - {name: a wastebasket, cutout: "1F5D1", rests_on: ground}
    - {name: a road barrier, cutout: "1F6A7", rests_on: ground}
  beach:
    - {name: a shell, cutout: "1F41A", rests_on: ground}
    - {name: a bucket, cutout: "1FAA3", rests_on: ground}
    - {name: a rock, cutout: "1FAA8", rests_on: ground}

occupations:
  - accountant
  - librarian
  - electrician
  - pharmacist
  - translator
  - bus dispatcher
  - dental assistant
  - architect
  - shop manager
  - history teacher
  - software tester
  - insurance clerk
  - hairdresser
  - social worker
  - surveyor
  - hotel receptionist

temperaments: [cheerful, calm, chatty, dry-witted, curious, practical, shy, excitable]

occasions:
  - something went wrong
  - good luck
  - something funny
  - a neighbour helped
  - a colleague was impressed
  - it went better than ever
  - I was running late
  - a child asked a question
  - I met an old classmate
  - I forgot something
