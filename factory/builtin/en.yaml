# The built-in English catalog. See docs/reference/catalog.md, and schemas/json/catalog.schema.json.
language: en
traits:
  - id: commute
    kind: habit
    domain: MobilityAndTravel
    subcategory: commute
    question: "How does {name} usually get to work?"
    wordings: ["How does {name} make the daily trip to work?"]
    recommendation_question: "Which gift would be most useful on {name}'s way to work?"
    words: [commut*]
    rival_words: [drive to work, driving to work, drove to work, my car, the bus, subway]
    places: [street, park, garden]
    values:
      - {id: bicycle, label: by bicycle, fact: I go to work by bicycle,
         words: [bicycle, bike, biking, cycling, cyclist], thing: {name: a bicycle, cutout: "1F6B2", rests_on: ground},
         recommendations: [a cycling helmet and tyre pump]}
      - {id: moped, label: by moped, fact: I go to work by moped, words: [moped, scooter, vespa, motorbike, motorcycle],
         thing: {name: a moped, cutout: "1F6F5", rests_on: ground}, recommendations: [a can of scooter engine oil]}
      - {id: skateboard, label: by skateboard, fact: I go to work by skateboard, words: [skateboard*],
         thing: {name: a skateboard, cutout: "1F6F9", rests_on: ground},
         recommendations: [a new deck for a skateboarder]}
      - {id: roller-skates, label: on roller skates, fact: I go to work on roller skates,
         words: [roller skat*, rollerskat*, rollerblad*, skates],
         thing: {name: a roller skate, cutout: "1F6FC", rests_on: ground},
         recommendations: [laces for roller skating boots]}
      - {id: tram, label: by tram, fact: I go to work by tram, words: [tram, tramway, streetcar],
         thing: {name: a tram, cutout: "1F68B", rests_on: ground}, recommendations: [a season ticket for the tramway]}

  - id: weekend-vehicle
    kind: habit
    domain: MobilityAndTravel
    subcategory: preferred transport
    question: "Which vehicle does {name} take out for fun?"
    wordings: ["Which vehicle does {name} enjoy on days off?"]
    recommendation_question: "Which gift would suit the vehicle that {name} takes out for fun?"
    places: [park, street, beach, garden]
    values:
      - {id: sailboat, label: a sailboat, fact: For fun I take out a sailboat, words: [sailboat, sailing, yacht*],
         thing: {name: a sailboat, cutout: "26F5", rests_on: ground}, recommendations: [a mooring at the yacht harbour],
         gift: {name: an anchor, cutout: "2693"}}
      - {id: tractor, label: a tractor, fact: For fun I take out a tractor, words: [tractor],
         thing: {name: a tractor, cutout: "1F69C", rests_on: ground},
         recommendations: [a plough to pull across a field], gift: {name: a sheaf of grain, cutout: "1F33E"}}
      - {id: racing-car, label: a racing car, fact: For fun I take out a racing car,
         words: [racing car, race car, racetrack], thing: {name: a racing car, cutout: "1F3CE", rests_on: ground},
         recommendations: [ten laps on a motor racing circuit], gift: {name: a chequered flag, cutout: "1F3C1"}}
      - {id: aeroplane, label: a small aeroplane, fact: For fun I take out a small aeroplane,
         words: [aeroplane, airplane, cockpit], thing: {name: a small aeroplane, cutout: "1F6E9", rests_on: ground},
         recommendations: [a hangar space at the airfield], gift: {name: a parachute, cutout: "1FA82"}}
      - {id: sledge, label: a sledge, fact: For fun I take out a sledge, words: [sledge, sled, sledding, toboggan*],
         thing: {name: a sledge, cutout: "1F6F7", rests_on: ground}, recommendations: [a day pass for a snowy hillside],
         gift: {name: a snowflake, cutout: "2744"}}

  - id: destination
    kind: habit
    domain: MobilityAndTravel
    subcategory: travel preferences
    question: "Where does {name} most like to go on holiday?"
    wordings: ["Which holiday destination does {name} return to?"]
    recommendation_question: "Which gift would suit {name}'s favourite holiday destination?"
    places: [living room, study, bedroom, table]
    values:
      - {id: new-york, label: New York, fact: My favourite holiday destination is New York,
         words: [New York, Manhattan, Statue of Liberty], thing: {name: the Statue of Liberty, cutout: "1F5FD"},
         recommendations: [a street map of Manhattan], gift: {name: a yellow taxi, cutout: "1F695"}}
      - {id: japan, label: Japan, fact: My favourite holiday destination is Japan, words: [Japan, Tokyo, Fuji],
         thing: {name: Mount Fuji, cutout: "1F5FB"}, recommendations: [a guide to Tokyo and Kyoto],
         gift: {name: a kimono, cutout: "1F458"}}
      - {id: sahara, label: the Sahara, fact: My favourite holiday destination is the Sahara, words: [Sahara, camel],
         thing: {name: a camel, cutout: "1F42B", rests_on: ground}, recommendations: [a trek over desert dunes],
         gift: {name: a sandy desert, cutout: "1F3DC"}}
      - {id: australia, label: Australia, fact: My favourite holiday destination is Australia,
         words: [Australia*, kangaroo, Sydney], thing: {name: a kangaroo, cutout: "1F998", rests_on: ground},
         recommendations: [a tour of the Aussie outback], gift: {name: a boomerang, cutout: "1FA83"}}
      - {id: antarctica, label: Antarctica, fact: My favourite holiday destination is Antarctica,
         words: [Antarctic*, penguin, South Pole], thing: {name: a penguin, cutout: "1F427", rests_on: ground},
         recommendations: [a voyage to the polar ice], gift: {name: a block of ice, cutout: "1F9CA"}}

  - id: sights
    kind: habit
    domain: MobilityAndTravel
    subcategory: travel style
    question: "Which sights does {name} seek out when travelling?"
    wordings: ["What does {name} go to see first in a new place?"]
    recommendation_question: "Which outing would suit the sights that {name} seeks out?"
    words: [sightseeing]
    places: [park, street, beach, table]
    values:
      - {id: castles, label: castles, fact: When I travel I seek out castles, words: [castle, fortress],
         thing: {name: a castle, cutout: "1F3F0", rests_on: ground}, recommendations: [a tour of a medieval fortress]}
      - {id: funfairs, label: funfairs, fact: When I travel I seek out funfairs,
         words: [funfair, Ferris wheel, fairground], thing: {name: a Ferris wheel, cutout: "1F3A1", rests_on: ground},
         recommendations: [a day of fairground rides]}
      - {id: volcanoes, label: volcanoes, fact: When I travel I seek out volcanoes,
         words: [volcan*, lava, crater, Fuji], thing: {name: a volcano, cutout: "1F30B", rests_on: ground},
         recommendations: [a hike to a crater of lava]}
      - {id: stadiums, label: stadiums, fact: When I travel I seek out stadiums, words: [stadium, arena],
         thing: {name: a stadium, cutout: "1F3DF", rests_on: ground}, recommendations: [a seat at a big sports arena]}
      - {id: fountains, label: fountains, fact: When I travel I seek out fountains,
         words: [fountains, a fountain, the fountain],
         thing: {name: a water fountain, cutout: "26F2", rests_on: ground},
         recommendations: [a show of dancing water jets]}

  - id: lodging
    kind: habit
    domain: MobilityAndTravel
    subcategory: travel style
    question: "Where does {name} sleep when travelling?"
    wordings: ["What kind of lodging does {name} book on trips?"]
    recommendation_question: "Which gift would suit the lodging that {name} books on trips?"
    words: [lodging]
    values:
      - {id: hostels, label: hostels, fact: On trips I stay in hostels, words: [hostel, dormitory],
         recommendations: [a padlock for a dormitory locker]}
      - {id: resorts, label: luxury resorts, fact: On trips I stay in luxury resorts, words: [resort, five star],
         recommendations: [a spa day at a five-star hotel]}
      - {id: cabins, label: log cabins, fact: On trips I stay in log cabins, words: [cabin, chalet],
         recommendations: [kindling for a wooden hut's stove]}
      - {id: houseboats, label: houseboats, fact: On trips I stay in houseboats, words: [houseboat, barge],
         recommendations: [a map of canals and moorings]}
      - {id: monasteries, label: monasteries, fact: On trips I stay in monasteries, words: [monastery, abbey],
         recommendations: [a silent retreat among monks]}

  - id: trip-transport
    kind: habit
    domain: MobilityAndTravel
    subcategory: preferred transport
    question: "How does {name} most like to get around on trips?"
    wordings: ["Which transport does {name} choose on holiday?"]
    recommendation_question: "Which gift would suit the way {name} gets around on trips?"
    values:
      - {id: helicopter, label: by helicopter, fact: On trips I like to get around by helicopter,
         words: [helicopter, chopper, helipad], sound: {id: helicopter, name: a helicopter},
         picture: {name: a helicopter, cutout: "1F681", rests_on: ground},
         recommendations: [a sightseeing flight from a helipad], gift: {name: a parachute, cutout: "1FA82"}}
      - {id: ship, label: by ship, fact: On trips I like to get around by ship, words: [ship, ferry, foghorn],
         sound: {id: ship-horn, name: a ship's horn},
         picture: {name: a passenger ship, cutout: "1F6F3", rests_on: ground},
         recommendations: [a berth on an ocean cruise liner], gift: {name: a lifebuoy, cutout: "1F6DF"}}
      - {id: horse, label: on horseback, fact: On trips I like to get around on horseback,
         words: [horse, horseback, hooves, saddle], sound: {id: hooves, name: a horse's hooves},
         picture: {name: a horse, cutout: "1F40E", rests_on: ground},
         recommendations: [a leather saddle and riding boots], gift: {name: a carrot, cutout: "1F955"}}
      - {id: motorbike, label: by motorbike, fact: On trips I like to get around by motorbike,
         words: [motorbike, motorcycle, biker], sound: {id: motorbike, name: a motorbike engine},
         picture: {name: a motorbike, cutout: "1F3CD", rests_on: ground},
         recommendations: [a biker's jacket and crash helmet], gift: {name: a petrol pump, cutout: "26FD"}}

  - id: sport
    kind: habit
    domain: BodyAndHealth
    subcategory: exercise
    question: "Which sport does {name} play every week?"
    wordings: ["What is {name}'s weekly sport?"]
    recommendation_question: "Which gift would suit the sport that {name} plays?"
    words: [sport]
    places: [park, garden, street, beach]
    values:
      - {id: tennis, label: tennis, fact: My weekly sport is tennis, words: [tennis, racket, racquet],
         thing: {name: a tennis racket, cutout: "1F3BE"}, recommendations: [a set of new racket strings]}
      - {id: soccer, label: soccer, fact: My weekly sport is soccer, words: [soccer, football],
         thing: {name: a soccer ball, cutout: "26BD"}, recommendations: [football boots and shin pads]}
      - {id: boxing, label: boxing, fact: My weekly sport is boxing, words: [boxing, boxer, sparring],
         thing: {name: a boxing glove, cutout: "1F94A"}, recommendations: [a punching bag and gum shield]}
      - {id: bowling, label: bowling, fact: My weekly sport is bowling, words: [bowling],
         thing: {name: a bowling ball and pins, cutout: "1F3B3"}, recommendations: [a pass for the ten-pin alley]}
      - {id: golf, label: golf, fact: My weekly sport is golf, words: [golf*],
         thing: {name: a golf flag in a hole, cutout: "26F3", rests_on: ground},
         recommendations: [a putter and a bag of tees]}

  - id: indoor-exercise
    kind: habit
    domain: BodyAndHealth
    subcategory: exercise
    question: "How does {name} exercise indoors?"
    wordings: ["What is {name}'s indoor workout?"]
    recommendation_question: "Which gift would suit {name}'s indoor exercise?"
    words: [workout]
    values:
      - {id: ping-pong, label: ping-pong, fact: My indoor exercise is ping-pong, words: [ping pong, table tennis],
         sound: {id: ping-pong, name: a ping-pong rally}, recommendations: [a table tennis bat and net]}
      - {id: basketball, label: basketball, fact: My indoor exercise is basketball, words: [basketball, hoop, dunk*],
         sound: {id: basketball, name: a basketball bouncing}, recommendations: [a hoop and a backboard]}
      - {id: skipping, label: rope skipping, fact: My indoor exercise is rope skipping,
         words: [rope skipping, skipping rope, jump rope], sound: {id: skipping-rope, name: a skipping rope},
         recommendations: [a jump rope with a counter]}
      - {id: treadmill, label: treadmill running, fact: My indoor exercise is treadmill running, words: [treadmill],
         sound: {id: treadmill, name: a treadmill running}, recommendations: [a running machine's new belt]}

  - id: breakfast
    kind: habit
    domain: BodyAndHealth
    subcategory: morning routine
    question: "What does {name} usually eat for breakfast?"
    wordings: ["What is {name}'s usual breakfast?"]
    recommendation_question: "Which gift would suit {name}'s usual breakfast?"
    words: [breakfast]
    places: [kitchen, table, garden]
    values:
      - {id: croissant, label: a croissant, fact: I eat a croissant for breakfast every day, words: [croissant, pastry],
         thing: {name: a croissant, cutout: "1F950"}, recommendations: [a voucher for a French bakery]}
      - {id: pancakes, label: pancakes, fact: I eat pancakes for breakfast every day, words: [pancake, flapjack],
         thing: {name: a stack of pancakes, cutout: "1F95E"}, recommendations: [a flat griddle and maple syrup]}
      - {id: egg, label: a fried egg, fact: I eat a fried egg for breakfast every day, words: [egg, omelet*, yolk],
         thing: {name: a fried egg in a pan, cutout: "1F373"}, recommendations: [a weekly box from a hen farm]}
      - {id: bagel, label: a bagel, fact: I eat a bagel for breakfast every day, words: [bagel],
         thing: {name: a bagel, cutout: "1F96F"}, recommendations: [cream cheese and smoked salmon]}
      - {id: cereal, label: cereal, fact: I eat cereal for breakfast every day, words: [cereal, muesli, cornflakes],
         thing: {name: a cereal bowl with a spoon, cutout: "1F963"}, recommendations: [a big box of granola and oats]}

  - id: shoes
    kind: habit
    domain: BodyAndHealth
    subcategory: morning routine
    question: "Which shoes does {name} put on most mornings?"
    wordings: ["What does {name} usually wear on their feet?"]
    recommendation_question: "Which gift would suit the shoes that {name} usually wears?"
    words: [footwear]
    places: [bedroom, living room, street]
    values:
      - {id: heels, label: high heels, fact: Most mornings I put on high heels, words: [high heel, stiletto],
         thing: {name: a high-heeled shoe, cutout: "1F460", rests_on: ground},
         recommendations: [gel cushions for stilettos]}
      - {id: boots, label: hiking boots, fact: Most mornings I put on hiking boots, words: [hiking boot, walking boot],
         thing: {name: a hiking boot, cutout: "1F97E", rests_on: ground},
         recommendations: [thick socks for mountain trails]}
      - {id: trainers, label: trainers, fact: Most mornings I put on trainers, words: [trainers, sneaker, running shoe],
         thing: {name: a running shoe, cutout: "1F45F", rests_on: ground},
         recommendations: [springy insoles for joggers]}
      - {id: flip-flops, label: flip-flops, fact: Most mornings I put on flip-flops, words: [flip flop, sandal],
         thing: {name: a flip-flop sandal, cutout: "1FA74", rests_on: ground},
         recommendations: [spare toe straps for sandals]}
      - {id: ballet, label: ballet shoes, fact: Most mornings I put on ballet shoes, words: [ballet],
         thing: {name: ballet shoes, cutout: "1FA70", rests_on: ground},
         recommendations: [satin ribbons for a ballerina]}

  - id: waking
    kind: habit
    domain: BodyAndHealth
    subcategory: morning routine
    question: "What wakes {name} in the morning?"
    wordings: ["Which sound gets {name} out of bed?"]
    recommendation_question: "Which gift would suit what wakes {name} in the morning?"
    values:
      - {id: rooster, label: a rooster, fact: I am woken every morning by a rooster,
         words: [rooster, cockerel, crowing], sound: {id: rooster, name: a rooster crowing},
         recommendations: [a sack of feed for the chickens]}
      - {id: alarm, label: a digital alarm, fact: I am woken every morning by a digital alarm, words: [alarm, snooze],
         sound: {id: alarm-beep, name: an alarm beeping}, recommendations: [batteries for a bedside beeper]}
      - {id: cuckoo, label: a cuckoo call, fact: I am woken every morning by a cuckoo call, words: [cuckoo, birdcall],
         sound: {id: cuckoo, name: a cuckoo calling}, recommendations: [a carved Black Forest timepiece]}
      - {id: gong, label: a gong, fact: I am woken every morning by a gong, words: [gong],
         sound: {id: gong, name: a gong}, recommendations: [a felt mallet for a bronze disc]}

  - id: bedtime
    kind: habit
    domain: BodyAndHealth
    subcategory: sleep
    question: "What does {name} do last thing before bed?"
    wordings: ["What is {name}'s bedtime ritual?"]
    recommendation_question: "Which gift would suit {name}'s bedtime ritual?"
    words: [bedtime]
    places: [bedroom, living room]
    values:
      - {id: bath, label: take a bath, fact: Last thing before bed I take a bath, words: [bath, bathtub],
         thing: {name: a bathtub, cutout: "1F6C1", rests_on: ground}, recommendations: [salts and foam for a hot soak]}
      - {id: meditation, label: meditate, fact: Last thing before bed I meditate, words: [meditat*, yoga],
         thing: {name: a person meditating, cutout: "1F9D8", rests_on: ground},
         recommendations: [a yoga mat and floor cushion]}
      - {id: television, label: watch television, fact: Last thing before bed I watch television,
         words: [television, TV], thing: {name: a television, cutout: "1F4FA"},
         recommendations: [a universal remote control]}
      - {id: reading, label: read a chapter, fact: Last thing before bed I read a chapter,
         words: [chapter, paperback, stack of books], thing: {name: a stack of books, cutout: "1F4DA"},
         recommendations: [a bookmark and a reading lamp]}
      - {id: massage, label: have a head massage, fact: Last thing before bed I have a head massage, words: [massag*],
         thing: {name: a person getting a head massage, cutout: "1F486", rests_on: frame},
         recommendations: [oil for rubbing the scalp]}

  - id: calming-sound
    kind: habit
    domain: BodyAndHealth
    subcategory: sleep
    question: "Which sound does {name} put on to fall asleep?"
    wordings: ["What does {name} listen to while dropping off?"]
    recommendation_question: "Which recording would help {name} fall asleep?"
    words: [white noise]
    values:
      - {id: rain, label: rain, fact: I listen to rain to fall asleep,
         words: [rain, rainy, raining, rained, raindrop, rainfall, downpour, drizzle], sound: {id: rain, name: rain},
         picture: {name: a rain cloud, cutout: "1F327"}, recommendations: ["an hour of a steady, wet downpour"]}
      - {id: fire, label: a crackling fire, fact: I listen to a crackling fire to fall asleep,
         words: [fire, fireplace, campfire, bonfire, crackl*], sound: {id: fire-crackling, name: a fire crackling},
         picture: {name: a fire, cutout: "1F525"}, recommendations: [an hour of logs burning in a hearth]}
      - {id: crickets, label: crickets, fact: I listen to crickets to fall asleep, words: [cricket, cicada],
         sound: {id: crickets, name: crickets chirping}, picture: {name: a cricket insect, cutout: "1F997"},
         recommendations: [an hour of insects on a summer night]}
      - {id: chimes, label: wind chimes, fact: I listen to wind chimes to fall asleep, words: [chime],
         sound: {id: chimes, name: wind chimes}, picture: {name: a wind chime, cutout: "1F390"},
         recommendations: [an hour of tubes tinkling in a breeze]}

  - id: grooming
    kind: habit
    domain: BodyAndHealth
    subcategory: skincare and make-up
    question: "Which grooming product does {name} use every day?"
    wordings: ["Which grooming product would {name} miss most?"]
    recommendation_question: "Which gift would suit {name}'s daily grooming?"
    words: [grooming]
    places: [bedroom, table]
    values:
      - {id: lipstick, label: lipstick, fact: My daily grooming product is lipstick, words: [lipstick, lip gloss],
         thing: {name: a lipstick, cutout: "1F484"}, recommendations: [a lip liner and a lip gloss]}
      - {id: nail-polish, label: nail polish, fact: My daily grooming product is nail polish,
         words: [nail polish, manicure], thing: {name: nail polish, cutout: "1F485"},
         recommendations: [a voucher for a manicure]}
      - {id: lotion, label: body lotion, fact: My daily grooming product is body lotion, words: [lotion, moisturi*],
         thing: {name: a bottle of lotion, cutout: "1F9F4"}, recommendations: [a rich skin moisturiser]}
      - {id: razor, label: a razor, fact: My daily grooming product is a razor, words: [razor, shave, shaving],
         thing: {name: a razor, cutout: "1FA92"}, recommendations: [shaving foam and blades]}
      - {id: soap, label: a bar of soap, fact: My daily grooming product is a bar of soap, words: [soap],
         thing: {name: a bar of soap, cutout: "1F9FC"}, recommendations: [a dish for a lathery bar]}

  - id: plants
    kind: habit
    domain: HomeAndSpace
    subcategory: plants
    question: "Which plants does {name} grow at home?"
    wordings: ["Which plants does {name} look after?"]
    recommendation_question: "Which gift would suit the plants that {name} grows?"
    words: [houseplant]
    places: [garden, living room, study, table]
    values:
      - {id: cactus, label: cacti, fact: I grow cacti at home, words: [cactus, cacti, succulent],
         thing: {name: a cactus, cutout: "1F335"}, recommendations: [sandy soil for spiny desert plants]}
      - {id: sunflower, label: sunflowers, fact: I grow sunflowers at home, words: [sunflower],
         thing: {name: a sunflower, cutout: "1F33B"}, recommendations: [stakes for tall yellow seed heads]}
      - {id: tulip, label: tulips, fact: I grow tulips at home, words: [tulip], thing: {name: a tulip, cutout: "1F337"},
         recommendations: [a crate of Dutch spring bulbs]}
      - {id: rose, label: roses, fact: I grow roses at home, words: [rose, rosebush],
         thing: {name: a rose, cutout: "1F339"}, recommendations: [shears for pruning thorny bushes]}
      - {id: palm, label: palms, fact: I grow palms at home, words: [palms, palm tree, coconut],
         thing: {name: a palm tree, cutout: "1F334", rests_on: ground},
         recommendations: [feed for tall tropical fronds]}

  - id: decor
    kind: habit
    domain: HomeAndSpace
    subcategory: decor style
    question: "In which style is {name}'s home decorated?"
    wordings: ["What is the theme of {name}'s decor?"]
    recommendation_question: "Which gift would suit the style of {name}'s home?"
    words: [decor]
    places: [living room, bedroom, study]
    values:
      - {id: chinese, label: traditional Chinese, fact: My home is decorated in traditional Chinese style,
         words: [traditional Chinese, lantern], thing: {name: a red paper lantern, cutout: "1F3EE"},
         recommendations: [a silk screen from Beijing], gift: {name: a folding hand fan, cutout: "1FAAD"}}
      - {id: disco, label: seventies disco, fact: My home is decorated in seventies disco style,
         words: [disco, mirror ball], thing: {name: a disco ball, cutout: "1FAA9"},
         recommendations: [flashing dance floor lights], gift: {name: a disco dancer, cutout: "1F57A"}}
      - {id: nautical, label: nautical, fact: My home is decorated in nautical style,
         words: [nautical, anchor, sailboat], thing: {name: an anchor, cutout: "2693"},
         recommendations: [a sailor's brass porthole], gift: {name: a sailboat, cutout: "26F5"}}
      - {id: christmas, label: year-round Christmas, fact: My home is decorated in year-round Christmas style,
         words: [Christmas, tinsel], thing: {name: a Christmas tree, cutout: "1F384", rests_on: ground},
         recommendations: [tinsel and a Santa figure], gift: {name: a snowman, cutout: "26C4"}}
      - {id: tropical, label: tropical, fact: My home is decorated in tropical style,
         words: [tropical, flamingo, palm tree], thing: {name: a flamingo, cutout: "1F9A9", rests_on: ground},
         recommendations: [a pink Caribbean bird print], gift: {name: a hibiscus flower, cutout: "1F33A"}}

  - id: collection
    kind: habit
    domain: HomeAndSpace
    subcategory: shelves and collections
    question: "What does {name} collect?"
    wordings: ["What fills {name}'s display shelf?"]
    recommendation_question: "Which gift would suit {name}'s collection?"
    places: [living room, study, bedroom, table]
    values:
      - {id: coins, label: coins, fact: I collect coins, words: [coin, numismat*],
         thing: {name: a coin, cutout: "1FA99"}, recommendations: [a rare old silver dollar]}
      - {id: dolls, label: nesting dolls, fact: I collect nesting dolls, words: [doll, matryoshka],
         thing: {name: nesting dolls, cutout: "1FA86"}, recommendations: [a hand-made matryoshka]}
      - {id: teddies, label: teddy bears, fact: I collect teddy bears, words: [teddy],
         thing: {name: a teddy bear, cutout: "1F9F8"}, recommendations: [a vintage plush cuddly toy]}
      - {id: shells, label: seashells, fact: I collect seashells, words: [seashell, shell, conch],
         thing: {name: a seashell, cutout: "1F41A"}, recommendations: [a large polished conch]}
      - {id: keys, label: antique keys, fact: I collect antique keys, words: [antique key, old key],
         thing: {name: an antique key, cutout: "1F5DD"}, recommendations: [an old iron lock to open]}

  - id: pastime
    kind: habit
    domain: HomeAndSpace
    subcategory: shelves and collections
    question: "Which pastime does {name} keep up at home?"
    wordings: ["What is {name}'s pastime at home?"]
    recommendation_question: "Which gift would suit {name}'s pastime at home?"
    words: [pastime]
    values:
      - {id: aquarium, label: keeping an aquarium, fact: My pastime is keeping an aquarium,
         words: [aquarium, fish tank, goldfish, bubbl*], sound: {id: bubbles, name: water bubbling},
         picture: {name: a tropical fish, cutout: "1F420"}, recommendations: [fish food and a water filter],
         gift: {name: a piece of coral, cutout: "1FAB8"}}
      - {id: bees, label: keeping bees, fact: My pastime is keeping bees, words: [bee, beekeep*, beehive, hive, honey],
         sound: {id: bees, name: bees buzzing}, picture: {name: a bee, cutout: "1F41D"},
         recommendations: [a hive and jars for honey], gift: {name: a pot of honey, cutout: "1F36F"}}
      - {id: clocks, label: restoring clocks, fact: My pastime is restoring clocks,
         words: [clock*, ticking, pendulum, cuckoo], sound: {id: clock-tick, name: a clock ticking},
         picture: {name: a mantelpiece clock, cutout: "1F570"}, recommendations: [a pendulum and clockwork oil],
         gift: {name: a wristwatch, cutout: "231A"}}
      - {id: radio, label: amateur radio, fact: My pastime is amateur radio, words: [radio, morse, antenna],
         sound: {id: morse, name: Morse code beeping}, picture: {name: a radio, cutout: "1F4FB"},
         recommendations: [an antenna and a telegraph key], gift: {name: a satellite dish, cutout: "1F4E1"}}

  - id: chore
    kind: habit
    domain: HomeAndSpace
    subcategory: tidiness and storage
    question: "Which chore does {name} do every day?"
    wordings: ["Which household task does {name} see to daily?"]
    recommendation_question: "Which gift would help with {name}'s daily chore?"
    words: [chore, housework]
    places: [kitchen, living room, bedroom]
    values:
      - {id: sweeping, label: sweeping the floor, fact: My daily chore is sweeping the floor, words: [sweeping, broom],
         thing: {name: a broom, cutout: "1F9F9", rests_on: ground}, recommendations: [a dustpan and floor brush]}
      - {id: dishes, label: washing the dishes, fact: My daily chore is washing the dishes,
         words: [the dishes, washing up, sponge], thing: {name: a sponge, cutout: "1F9FD"},
         recommendations: [dish liquid and a scourer]}
      - {id: laundry, label: doing the laundry, fact: My daily chore is doing the laundry, words: [laundry],
         thing: {name: a laundry basket, cutout: "1F9FA", rests_on: ground},
         recommendations: [detergent and clothes pegs]}
      - {id: rubbish, label: taking out the rubbish, fact: My daily chore is taking out the rubbish,
         words: [rubbish, trash, garbage, wastebasket], thing: {name: a wastebasket, cutout: "1F5D1", rests_on: ground},
         recommendations: [a roll of strong bin liners]}
      - {id: filing, label: filing paperwork, fact: My daily chore is filing paperwork, words: [filing, paperwork],
         thing: {name: a filing cabinet, cutout: "1F5C4", rests_on: ground},
         recommendations: [labelled document folders]}

  - id: scent
    kind: habit
    domain: HomeAndSpace
    subcategory: scent and ambience
    question: "Which scent does {name} keep in their home?"
    wordings: ["What does {name}'s home smell of?"]
    recommendation_question: "Which gift would match the scent in {name}'s home?"
    words: [fragrance]
    values:
      - {id: lavender, label: lavender, fact: I scent my home with lavender, words: [lavender],
         recommendations: [purple sprigs from Provence]}
      - {id: sandalwood, label: sandalwood, fact: I scent my home with sandalwood, words: [sandalwood],
         recommendations: [woody Indian incense sticks]}
      - {id: vanilla, label: vanilla, fact: I scent my home with vanilla, words: [vanilla],
         recommendations: [sweet pods from Madagascar]}
      - {id: peppermint, label: peppermint, fact: I scent my home with peppermint, words: [peppermint, mint, menthol],
         recommendations: [a cool menthol room spray]}
      - {id: pine, label: pine, fact: I scent my home with pine, words: [pine, conifer],
         recommendations: [a wreath of fir needles]}

  - id: neighbourhood
    kind: habit
    domain: HomeAndSpace
    subcategory: scent and ambience
    question: "What lies close to {name}'s home?"
    wordings: ["What does {name} live next to?"]
    recommendation_question: "Which gift would suit the place where {name} lives?"
    values:
      - {id: sea, label: the sea, fact: I live beside the sea,
         words: [sea, seaside, ocean, beach, coast*, shore, waves, surf, surfing],
         sound: {id: sea-waves, name: sea waves}, picture: {name: an ocean wave, cutout: "1F30A"},
         recommendations: [a beach towel and a tide table], gift: {name: a diving mask, cutout: "1F93F"}}
      - {id: railway, label: a railway line, fact: I live beside a railway line,
         words: [railway, railroad, train, locomotive, tram], sound: {id: train, name: a train passing},
         picture: {name: a steam train, cutout: "1F682", rests_on: ground},
         recommendations: [a guide to spotting locomotives], gift: {name: a railway track, cutout: "1F6E4"}}
      - {id: woods, label: a wood full of birds, fact: I live beside a wood full of birds,
         words: [bird*, forest, woods, woodland], sound: {id: birds, name: birdsong},
         picture: {name: a bird, cutout: "1F426"}, recommendations: [a nesting box and a seed feeder],
         gift: {name: a nest with eggs, cutout: "1FABA"}}
      - {id: church, label: a church, fact: I live beside a church, words: [church, bell, cathedral, chapel, steeple],
         sound: {id: bells, name: church bells}, picture: {name: a church, cutout: "26EA", rests_on: ground},
         recommendations: [a climb up the parish bell tower], gift: {name: prayer beads, cutout: "1F4FF"}}
      - {id: ambulances, label: an ambulance station, fact: I live beside an ambulance station,
         words: [ambulance, siren, hospital, paramedic], sound: {id: siren, name: a siren},
         picture: {name: an ambulance, cutout: "1F691", rests_on: ground},
         recommendations: [earplugs against emergency vehicles], gift: {name: a stethoscope, cutout: "1FA7A"}}

  - id: afternoon-drink
    kind: habit
    domain: FoodAndDrink
    subcategory: coffee and tea
    question: "What does {name} drink in the afternoon?"
    wordings: ["What is {name}'s afternoon drink?"]
    recommendation_question: "Which gift would suit {name}'s afternoon drink?"
    places: [kitchen, table, study, garden]
    values:
      - {id: coffee, label: coffee, fact: My afternoon drink is coffee, words: [coffee, espresso, latte, cappuccino],
         thing: {name: a cup of coffee, cutout: "2615"}, recommendations: [espresso beans and a grinder]}
      - {id: tea, label: tea, fact: My afternoon drink is tea, words: [tea, teapot, chamomile, oolong],
         thing: {name: a teapot, cutout: "1FAD6"}, recommendations: [a strainer and a tin of oolong]}
      - {id: juice, label: juice, fact: My afternoon drink is juice, words: [juice],
         thing: {name: a carton of juice, cutout: "1F9C3"}, recommendations: [a press for squeezing oranges]}
      - {id: milk, label: milk, fact: My afternoon drink is milk, words: [milk],
         thing: {name: a glass of milk, cutout: "1F95B"}, recommendations: [a delivery from a dairy farm]}
      - {id: coconut-water, label: coconut water, fact: My afternoon drink is coconut water, words: [coconut],
         thing: {name: a coconut, cutout: "1F965"}, recommendations: [a tool to open green coconuts]}

  - id: evening-drink
    kind: habit
    domain: FoodAndDrink
    subcategory: diet style
    question: "What does {name} drink in the evening?"
    wordings: ["What is {name}'s evening drink?"]
    recommendation_question: "Which gift would suit {name}'s evening drink?"
    words: [nightcap]
    places: [kitchen, table, living room, garden]
    values:
      - {id: wine, label: wine, fact: My evening drink is wine, words: [wine*, merlot],
         thing: {name: a glass of wine, cutout: "1F377"}, recommendations: [a corkscrew and a vintage Merlot]}
      - {id: beer, label: beer, fact: My evening drink is beer, words: [beer, lager, ale, brewery],
         thing: {name: a mug of beer, cutout: "1F37A"}, recommendations: [a brewery tour with a lager tasting]}
      - {id: cocktail, label: a cocktail, fact: My evening drink is a cocktail,
         words: [cocktail, martini, margarita, mojito], thing: {name: a cocktail glass, cutout: "1F378"},
         recommendations: [a martini shaker and a jar of olives]}
      - {id: whisky, label: whisky, fact: My evening drink is whisky, words: [whisky, whiskey, bourbon, scotch],
         thing: {name: a glass of whisky on ice, cutout: "1F943"},
         recommendations: [a single malt from a Scotch distillery]}
      - {id: sake, label: sake, fact: My evening drink is sake,
         words: [warm sake, sake bottle, is sake, of sake, some sake],
         thing: {name: a sake bottle and cup, cutout: "1F376"}, recommendations: [a flask of Japanese rice liquor]}

  - id: fruit
    kind: habit
    domain: FoodAndDrink
    subcategory: diet style
    question: "Which fruit does {name} eat every day?"
    wordings: ["What is {name}'s daily fruit?"]
    recommendation_question: "Which treat would match {name}'s daily fruit?"
    words: [fruit]
    places: [kitchen, table, park, beach]
    values:
      - {id: banana, label: bananas, fact: I eat bananas every day, words: [banana],
         thing: {name: a banana, cutout: "1F34C"}, recommendations: [a slice of banana bread]}
      - {id: pineapple, label: pineapple, fact: I eat pineapple every day, words: [pineapple],
         thing: {name: a pineapple, cutout: "1F34D"}, recommendations: [a frozen pina colada]}
      - {id: watermelon, label: watermelon, fact: I eat watermelon every day, words: [watermelon, melon],
         thing: {name: a slice of watermelon, cutout: "1F349"}, recommendations: [a chilled melon sorbet]}
      - {id: grapes, label: grapes, fact: I eat grapes every day, words: [grape, raisin],
         thing: {name: a bunch of grapes, cutout: "1F347"}, recommendations: [a box of vineyard raisins]}
      - {id: strawberry, label: strawberries, fact: I eat strawberries every day, words: [strawberry, berry],
         thing: {name: a strawberry, cutout: "1F353"}, recommendations: [a red berry shortcake]}

  - id: snack
    kind: habit
    domain: FoodAndDrink
    subcategory: snacks and sweets
    question: "What is {name}'s usual snack?"
    wordings: ["What does {name} nibble between meals?"]
    recommendation_question: "Which gadget would help {name} make their usual snack?"
    words: [snack*]
    places: [kitchen, table, living room, study]
    values:
      - {id: doughnut, label: doughnuts, fact: My usual snack is doughnuts, words: [doughnut, donut],
         thing: {name: a doughnut, cutout: "1F369"}, recommendations: [a fryer for glazed dough rings]}
      - {id: cookie, label: cookies, fact: My usual snack is cookies, words: [cookie, biscuit],
         thing: {name: a cookie, cutout: "1F36A"}, recommendations: [a biscuit cutter and baking tray]}
      - {id: ice-cream, label: ice cream, fact: My usual snack is ice cream, words: [ice cream, gelato, sundae],
         thing: {name: an ice cream cone, cutout: "1F366"}, recommendations: [a churn for frozen gelato]}
      - {id: popcorn, label: popcorn, fact: My usual snack is popcorn, words: [popcorn],
         thing: {name: a box of popcorn, cutout: "1F37F"}, recommendations: [a hot-air corn kernel popper]}
      - {id: peanuts, label: peanuts, fact: My usual snack is peanuts, words: [peanut],
         thing: {name: peanuts, cutout: "1F95C"}, recommendations: [a nut roaster and sheller]}

  - id: party-sweet
    kind: habit
    domain: FoodAndDrink
    subcategory: snacks and sweets
    question: "Which sweet does {name} bring to parties?"
    wordings: ["Which dessert does {name} take along as a guest?"]
    recommendation_question: "Which gift would help with the sweet that {name} brings to parties?"
    words: [dessert]
    places: [kitchen, table, living room]
    values:
      - {id: cupcakes, label: cupcakes, fact: I always bring cupcakes to parties, words: [cupcake, muffin],
         thing: {name: a cupcake, cutout: "1F9C1"}, recommendations: [a muffin tin and paper cases]}
      - {id: chocolate, label: chocolate, fact: I always bring chocolate to parties, words: [chocolate, cocoa],
         thing: {name: a bar of chocolate, cutout: "1F36B"}, recommendations: [a bag of fine cocoa beans]}
      - {id: lollipops, label: lollipops, fact: I always bring lollipops to parties, words: [lollipop, lolly],
         thing: {name: a lollipop, cutout: "1F36D"}, recommendations: [sticks and hard candy moulds]}
      - {id: pie, label: a pie, fact: I always bring a pie to parties, words: [pie],
         thing: {name: a pie, cutout: "1F967"}, recommendations: [a deep dish for a flaky crust]}
      - {id: custard, label: custard, fact: I always bring custard to parties, words: [custard, flan, pudding],
         thing: {name: a custard pudding, cutout: "1F36E"}, recommendations: [ramekins for creme caramel]}

  - id: takeaway
    kind: habit
    domain: FoodAndDrink
    subcategory: eating out
    question: "Which takeaway does {name} order most often?"
    wordings: ["What is {name}'s usual takeaway?"]
    recommendation_question: "Which meal would suit {name}'s taste in takeaways?"
    words: [takeaway, takeout]
    places: [kitchen, table, living room, park]
    values:
      - {id: pizza, label: pizza, fact: The takeaway I order most is pizza, words: [pizza, pizzeria, pepperoni],
         thing: {name: a slice of pizza, cutout: "1F355"}, recommendations: [dinner at an Italian pizzeria],
         gift: {name: a plate of spaghetti, cutout: "1F35D"}}
      - {id: sushi, label: sushi, fact: The takeaway I order most is sushi, words: [sushi, sashimi, nigiri],
         thing: {name: sushi, cutout: "1F363"}, recommendations: [dinner at a Japanese fish bar],
         gift: {name: a bento box, cutout: "1F371"}}
      - {id: burger, label: burgers, fact: The takeaway I order most is burgers,
         words: [burger, hamburger, cheeseburger], thing: {name: a hamburger, cutout: "1F354"},
         recommendations: [dinner at an American diner], gift: {name: French fries, cutout: "1F35F"}}
      - {id: taco, label: tacos, fact: The takeaway I order most is tacos, words: [taco, burrito],
         thing: {name: a taco, cutout: "1F32E"}, recommendations: [dinner at a Mexican cantina],
         gift: {name: a burrito, cutout: "1F32F"}}
      - {id: dumplings, label: dumplings, fact: The takeaway I order most is dumplings,
         words: [dumpling, dim sum, gyoza], thing: {name: a dumpling, cutout: "1F95F"},
         recommendations: [dinner at a Chinese dim sum bar], gift: {name: a fortune cookie, cutout: "1F960"}}

  - id: seafood
    kind: habit
    domain: FoodAndDrink
    subcategory: eating out
    question: "Which seafood does {name} order in restaurants?"
    wordings: ["What is {name}'s usual choice of seafood?"]
    recommendation_question: "Which dish would suit {name}'s taste in seafood?"
    words: [seafood]
    places: [table, kitchen, beach]
    values:
      - {id: lobster, label: lobster, fact: In restaurants I order lobster, words: [lobster],
         thing: {name: a lobster, cutout: "1F99E"}, recommendations: [a bowl of lobster bisque]}
      - {id: crab, label: crab, fact: In restaurants I order crab, words: [crab],
         thing: {name: a crab, cutout: "1F980"}, recommendations: [a plate of crab cakes]}
      - {id: shrimp, label: shrimp, fact: In restaurants I order shrimp, words: [shrimp, prawn],
         thing: {name: a shrimp, cutout: "1F990"}, recommendations: [a skewer of king prawns]}
      - {id: oysters, label: oysters, fact: In restaurants I order oysters, words: [oyster],
         thing: {name: an oyster, cutout: "1F9AA"}, recommendations: [a dozen raw on the half shell]}
      - {id: squid, label: squid, fact: In restaurants I order squid, words: [squid, calamari],
         thing: {name: a squid, cutout: "1F991"}, recommendations: [a basket of calamari rings]}

  - id: vegetable
    kind: habit
    domain: FoodAndDrink
    subcategory: cooking habits
    question: "Which vegetable does {name} cook most often?"
    wordings: ["Which vegetable is in most of {name}'s dinners?"]
    recommendation_question: "Which recipe would suit the vegetable that {name} cooks most?"
    words: [vegetable]
    places: [kitchen, table, garden]
    values:
      - {id: broccoli, label: broccoli, fact: The vegetable I cook most is broccoli, words: [broccoli],
         thing: {name: broccoli, cutout: "1F966"}, recommendations: [steamed green florets]}
      - {id: carrots, label: carrots, fact: The vegetable I cook most is carrots, words: [carrot],
         thing: {name: a carrot, cutout: "1F955"}, recommendations: [glazed orange roots]}
      - {id: aubergine, label: aubergine, fact: The vegetable I cook most is aubergine, words: [aubergine, eggplant],
         thing: {name: an aubergine, cutout: "1F346"}, recommendations: [baked eggplant moussaka]}
      - {id: sweetcorn, label: sweetcorn, fact: The vegetable I cook most is sweetcorn, words: [sweetcorn, corn, maize],
         thing: {name: an ear of corn, cutout: "1F33D"}, recommendations: [buttered maize on the cob]}
      - {id: potatoes, label: potatoes, fact: The vegetable I cook most is potatoes, words: [potato],
         thing: {name: a potato, cutout: "1F954"}, recommendations: [creamy mash and chips]}

  - id: seasoning
    kind: habit
    domain: FoodAndDrink
    subcategory: cooking habits
    question: "What does {name} add to almost every dish?"
    wordings: ["Which ingredient does {name} put in nearly everything?"]
    recommendation_question: "Which gift would suit what {name} adds to almost every dish?"
    words: [seasoning]
    places: [kitchen, table]
    values:
      - {id: chilli, label: chilli, fact: I add chilli to almost every dish, words: [chilli, chili, hot pepper],
         thing: {name: a chilli pepper, cutout: "1F336"}, recommendations: [a bottle of fiery hot sauce]}
      - {id: garlic, label: garlic, fact: I add garlic to almost every dish, words: [garlic],
         thing: {name: a bulb of garlic, cutout: "1F9C4"}, recommendations: [a press for crushing cloves]}
      - {id: lemon, label: lemon, fact: I add lemon to almost every dish, words: [lemon, citrus],
         thing: {name: a lemon, cutout: "1F34B"}, recommendations: [a citrus zester and squeezer]}
      - {id: cheese, label: cheese, fact: I add cheese to almost every dish, words: [cheese, cheddar, parmesan],
         thing: {name: a wedge of cheese, cutout: "1F9C0"}, recommendations: [a grater and some Parmesan]}
      - {id: olives, label: olives, fact: I add olives to almost every dish, words: [olive],
         thing: {name: olives, cutout: "1FAD2"}, recommendations: [a jar of Greek Kalamatas]}

  - id: cooking
    kind: habit
    domain: FoodAndDrink
    subcategory: cooking habits
    question: "How does {name} make most meals?"
    wordings: ["How are meals usually made in {name}'s home?"]
    recommendation_question: "Which gift would suit the way {name} makes meals?"
    values:
      - {id: chopping, label: chopping salads, fact: I make most meals by chopping salads, words: [chopping, salad],
         sound: {id: chopping, name: a knife chopping on a board}, recommendations: [a sharp knife and a cutting board]}
      - {id: frying, label: frying in oil, fact: I make most meals by frying in oil,
         words: [frying, fried, sizzl*, stir fry, skillet], sound: {id: sizzling, name: food sizzling in a pan},
         recommendations: [a cast-iron pan and a splatter guard]}
      - {id: blending, label: blending smoothies, fact: I make most meals by blending smoothies,
         words: [blender, blending, smoothie], sound: {id: blender, name: a blender whirring},
         recommendations: [a spare jug for whizzing up shakes]}
      - {id: microwaving, label: microwaving ready meals, fact: I make most meals by microwaving ready meals,
         words: [microwav*, ready meal], sound: {id: microwave, name: a microwave humming and beeping},
         recommendations: [a set of tubs for quick reheating]}

  - id: game
    kind: habit
    domain: HobbiesAndEntertainment
    subcategory: games
    question: "Which game does {name} play in the evenings?"
    wordings: ["What is {name}'s evening game?"]
    recommendation_question: "Which gift would suit {name}'s evening game?"
    words: [board game]
    places: [living room, study, table, bedroom]
    values:
      - {id: chess, label: chess, fact: I spend my evenings on chess, words: [chess*, checkmate, pawn],
         thing: {name: a chess pawn, cutout: "265F"}, recommendations: [a book of grandmasters' openings]}
      - {id: video-games, label: video games, fact: I spend my evenings on video games,
         words: [video game, videogame, gaming, gamer, console],
         thing: {name: a video game controller, cutout: "1F3AE"}, recommendations: [a console and a gaming headset]}
      - {id: jigsaw, label: jigsaw puzzles, fact: I spend my evenings on jigsaw puzzles, words: [jigsaw, puzzle],
         thing: {name: a jigsaw puzzle piece, cutout: "1F9E9"}, recommendations: [a picture in a thousand pieces]}
      - {id: darts, label: darts, fact: I spend my evenings on darts, words: [dart, dartboard, bullseye],
         thing: {name: a dartboard, cutout: "1F3AF"}, recommendations: [steel tips for hitting the bullseye]}
      - {id: billiards, label: billiards, fact: I spend my evenings on billiards,
         words: [billiard, snooker, eight ball], thing: {name: a billiard eight ball, cutout: "1F3B1"},
         recommendations: [a pool cue and a cube of chalk]}

  - id: craft
    kind: habit
    domain: HobbiesAndEntertainment
    subcategory: crafts
    question: "Which creative hobby does {name} have?"
    wordings: ["What is {name}'s creative hobby?"]
    recommendation_question: "Which gift would suit {name}'s creative hobby?"
    words: [handicraft]
    places: [study, living room, garden, table]
    values:
      - {id: knitting, label: knitting, fact: My creative hobby is knitting, words: [knit*, yarn, crochet*],
         thing: {name: a ball of yarn, cutout: "1F9F6"}, recommendations: [merino wool and long needles],
         gift: {name: a pair of woollen socks, cutout: "1F9E6"}}
      - {id: painting, label: painting, fact: My creative hobby is painting, words: [paint*, palette, easel, canvas],
         thing: {name: a painter's palette, cutout: "1F3A8"}, recommendations: [an easel and sable brushes],
         gift: {name: a paintbrush, cutout: "1F58C"}}
      - {id: pottery, label: pottery, fact: My creative hobby is pottery, words: [pottery, potter, clay, ceramic, kiln],
         thing: {name: a clay vase, cutout: "1F3FA"}, recommendations: [ceramic glazes and a kiln],
         gift: {name: a ceramic bowl, cutout: "1F963"}}
      - {id: photography, label: photography, fact: My creative hobby is photography,
         words: [photography, photographer, camera, lens, taking photos, taking pictures],
         thing: {name: a camera, cutout: "1F4F7"}, recommendations: [a tripod and a zoom lens],
         gift: {name: a strip of film, cutout: "1F39E"}}
      - {id: calligraphy, label: calligraphy, fact: My creative hobby is calligraphy,
         words: [calligraph*, nib, ink pen], thing: {name: an ink pen with a nib, cutout: "2712"},
         recommendations: [lettering ink and parchment], gift: {name: a paper scroll, cutout: "1F4DC"}}

  - id: outdoors
    kind: habit
    domain: HobbiesAndEntertainment
    subcategory: outdoors and nature
    question: "How does {name} spend free weekends outdoors?"
    wordings: ["What does {name} do outdoors at weekends?"]
    recommendation_question: "Which gift would suit {name}'s weekends outdoors?"
    places: [garden, park, beach]
    values:
      - {id: camping, label: camping, fact: I spend free weekends camping, words: [camping, camp, campsite, tent],
         thing: {name: a tent, cutout: "26FA", rests_on: ground}, recommendations: [a sleeping bag and ground pegs],
         gift: {name: a flashlight, cutout: "1F526"}}
      - {id: fishing, label: fishing, fact: I spend free weekends fishing, words: [fishing, angling, angler],
         thing: {name: a fishing rod, cutout: "1F3A3", rests_on: ground},
         recommendations: ["a box of hooks, bait and lures"], gift: {name: a worm, cutout: "1FAB1"}}
      - {id: skiing, label: skiing, fact: I spend free weekends skiing, words: [ski, skiing, skier, skied],
         thing: {name: a pair of skis, cutout: "1F3BF", rests_on: ground},
         recommendations: [snow goggles and a lift pass], gift: {name: a snowy mountain, cutout: "1F3D4"}}
      - {id: canoeing, label: canoeing, fact: I spend free weekends canoeing, words: [canoe*, kayak*, paddl*],
         thing: {name: a canoe, cutout: "1F6F6", rests_on: ground}, recommendations: [a life jacket and a light paddle],
         gift: {name: a lifebuoy, cutout: "1F6DF"}}
      - {id: kites, label: flying kites, fact: I spend free weekends flying kites, words: [kite],
         thing: {name: a kite, cutout: "1FA81"}, recommendations: [a long string for windy days],
         gift: {name: a spool of thread, cutout: "1F9F5"}}

  - id: wildlife
    kind: habit
    domain: HobbiesAndEntertainment
    subcategory: outdoors and nature
    question: "Which wild animals does {name} like to watch?"
    wordings: ["Which wildlife does {name} look out for?"]
    recommendation_question: "Which gift would suit the wild animals that {name} watches?"
    words: [wildlife]
    places: [park, garden]
    values:
      - {id: owls, label: owls, fact: I like to watch wild owls, words: [owl], thing: {name: an owl, cutout: "1F989"},
         recommendations: [a guide to hooting night birds], gift: {name: a feather, cutout: "1FAB6"}}
      - {id: butterflies, label: butterflies, fact: I like to watch wild butterflies, words: [butterfly],
         thing: {name: a butterfly, cutout: "1F98B"}, recommendations: [a guide to caterpillars and moths],
         gift: {name: a caterpillar, cutout: "1F41B"}}
      - {id: deer, label: deer, fact: I like to watch wild deer, words: [deer, stag, antler],
         thing: {name: a deer, cutout: "1F98C", rests_on: ground}, recommendations: [a guide to stags and antlers],
         gift: {name: a fir tree, cutout: "1F332"}}
      - {id: squirrels, label: squirrels, fact: I like to watch wild squirrels, words: [squirrel, chipmunk],
         thing: {name: a squirrel, cutout: "1F43F"}, recommendations: [a feeder for acorns and nuts],
         gift: {name: a chestnut, cutout: "1F330"}}
      - {id: frogs, label: frogs, fact: I like to watch wild frogs, words: [frog, tadpole, toad],
         thing: {name: a frog, cutout: "1F438"}, recommendations: [a guide to ponds and tadpoles],
         gift: {name: a water lily, cutout: "1FAB7"}}

  - id: films
    kind: habit
    domain: HobbiesAndEntertainment
    subcategory: film and TV
    question: "Which films does {name} like best?"
    wordings: ["Which kind of film does {name} usually pick?"]
    recommendation_question: "Which gift would suit {name}'s taste in films?"
    places: [living room, bedroom, study]
    values:
      - {id: horror, label: horror films, fact: The films I like best are horror films, words: [horror, ghost, haunted],
         thing: {name: a ghost, cutout: "1F47B"}, recommendations: [a tour of a haunted house],
         gift: {name: a jack-o'-lantern, cutout: "1F383"}}
      - {id: science-fiction, label: science fiction films, fact: The films I like best are science fiction films,
         words: [science fiction, sci fi, flying saucer, alien, UFO], thing: {name: a flying saucer, cutout: "1F6F8"},
         recommendations: [a model of an alien spaceship], gift: {name: a rocket, cutout: "1F680"}}
      - {id: westerns, label: westerns, fact: The films I like best are westerns,
         words: [westerns, old western, western film, cowboy, Wild West],
         thing: {name: a cowboy, cutout: "1F920"}, recommendations: [a sheriff's badge and a lasso],
         gift: {name: a horse, cutout: "1F40E"}}
      - {id: pirates, label: pirate films, fact: The films I like best are pirate films, words: [pirate, buccaneer],
         thing: {name: a pirate flag, cutout: "1F3F4-200D-2620-FE0F"},
         recommendations: [a treasure map and an eyepatch], gift: {name: crossed swords, cutout: "2694"}}
      - {id: dinosaurs, label: dinosaur films, fact: The films I like best are dinosaur films,
         words: [dinosaur, Jurassic, T rex], thing: {name: a T-rex dinosaur, cutout: "1F996"},
         recommendations: [a fossil from the Jurassic], gift: {name: a long-necked dinosaur, cutout: "1F995"}}

  - id: books
    kind: habit
    domain: HobbiesAndEntertainment
    subcategory: reading
    question: "Which books does {name} like best?"
    wordings: ["Which kind of book does {name} usually pick?"]
    recommendation_question: "Which gift would suit {name}'s taste in books?"
    places: [study, bedroom, living room]
    values:
      - {id: detective, label: detective stories, fact: The books I like best are detective stories,
         words: [detective, whodunit, magnifying glass], thing: {name: a magnifying glass, cutout: "1F50D"},
         recommendations: [the cases of Sherlock Holmes], gift: {name: a detective, cutout: "1F575", rests_on: frame}}
      - {id: fantasy, label: fantasy sagas, fact: The books I like best are fantasy sagas,
         words: [fantasy, dragon, wizard], thing: {name: a dragon, cutout: "1F409"},
         recommendations: [a tale of wizards and elves], gift: {name: a magic wand, cutout: "1FA84"}}
      - {id: romance, label: romances, fact: The books I like best are romances,
         words: [romance, love story, love letter], thing: {name: a love letter, cutout: "1F48C"},
         recommendations: [a tale of two sweethearts], gift: {name: a bouquet, cutout: "1F490"}}
      - {id: royalty, label: royal biographies, fact: The books I like best are royal biographies,
         words: [royal*, crown, monarch*, castle], thing: {name: a crown, cutout: "1F451"},
         recommendations: [the lives of kings and queens], gift: {name: a princess, cutout: "1F478", rests_on: frame}}
      - {id: finance, label: finance guides, fact: The books I like best are finance guides,
         words: [finance, investing, money bag, coin], thing: {name: a money bag, cutout: "1F4B0"},
         recommendations: [a handbook on getting rich], gift: {name: a rising stock chart, cutout: "1F4C8"}}

  - id: reading-sound
    kind: habit
    domain: HobbiesAndEntertainment
    subcategory: reading
    question: "What plays in the background while {name} reads?"
    wordings: ["Which sound does {name} like to read to?"]
    recommendation_question: "Which recording would suit {name}'s reading time?"
    values:
      - {id: rain, label: rain, fact: I read to the sound of rain,
         words: [rain, rainy, raining, rained, raindrop, rainfall, downpour, drizzle], sound: {id: rain, name: rain},
         picture: {name: a rain cloud, cutout: "1F327"}, recommendations: [a wet shower on a window pane]}
      - {id: waves, label: sea waves, fact: I read to the sound of sea waves, words: [sea, ocean, waves, surf, shore],
         sound: {id: sea-waves, name: sea waves}, picture: {name: an ocean wave, cutout: "1F30A"},
         recommendations: [ocean surf rolling up a beach]}
      - {id: fire, label: a crackling fire, fact: I read to the sound of a crackling fire,
         words: [fire, fireplace, campfire, bonfire, crackl*], sound: {id: fire-crackling, name: a fire crackling},
         picture: {name: a fire, cutout: "1F525"}, recommendations: [logs burning in an open hearth]}
      - {id: clock, label: a ticking clock, fact: I read to the sound of a ticking clock,
         words: [clock*, ticking, pendulum], sound: {id: clock-tick, name: a clock ticking},
         picture: {name: a mantelpiece clock, cutout: "1F570"}, recommendations: [the tick-tock of a pendulum]}

  - id: music
    kind: habit
    domain: HobbiesAndEntertainment
    subcategory: instruments and music
    question: "Which music does {name} like best?"
    wordings: ["Which kind of music does {name} usually put on?"]
    recommendation_question: "Which night out would suit {name}'s taste in music?"
    places: [living room, study, bedroom]
    values:
      - {id: jazz, label: jazz, fact: The music I like best is jazz, words: [jazz, saxophone],
         thing: {name: a saxophone, cutout: "1F3B7"}, recommendations: [a sax quartet playing bebop]}
      - {id: rock, label: hard rock, fact: The music I like best is hard rock, words: [hard rock, rock music, guitar],
         thing: {name: an electric guitar, cutout: "1F3B8"}, recommendations: [a loud gig with guitar solos]}
      - {id: bluegrass, label: bluegrass, fact: The music I like best is bluegrass, words: [bluegrass, banjo],
         thing: {name: a banjo, cutout: "1FA95"}, recommendations: [a country banjo-picking show]}
      - {id: polka, label: polka, fact: The music I like best is polka, words: [polka, accordion],
         thing: {name: an accordion, cutout: "1FA97"}, recommendations: [a squeezebox band at a folk hall]}
      - {id: salsa, label: salsa, fact: The music I like best is salsa, words: [salsa, maraca],
         thing: {name: a pair of maracas, cutout: "1FA87"}, recommendations: [a Latin band with shakers]}

  - id: instrument
    kind: habit
    domain: HobbiesAndEntertainment
    subcategory: instruments and music
    question: "Which instrument is practised in {name}'s home?"
    wordings: ["Which instrument does {name} practise?"]
    recommendation_question: "Which gift would suit the instrument in {name}'s home?"
    words: [instrument, musician]
    rival_words: [guitar, trumpet, cello, saxophone, ukulele]
    values:
      - {id: piano, label: the piano, fact: I practise the piano, words: [piano, pianist],
         sound: {id: piano, name: a piano}, picture: {name: piano keys, cutout: "1F3B9"},
         recommendations: [Chopin's pieces for the keyboard]}
      - {id: violin, label: the violin, fact: I practise the violin, words: [violin*, fiddle],
         sound: {id: violin, name: a violin}, picture: {name: a violin, cutout: "1F3BB"},
         recommendations: ["a bow, strings and some rosin"]}
      - {id: flute, label: the flute, fact: I practise the flute, words: [flute, flutist, flautist],
         sound: {id: flute, name: a flute}, picture: {name: a flute, cutout: "1FA88"},
         recommendations: [a silver woodwind mouthpiece]}
      - {id: drums, label: the drums, fact: I practise the drums, words: [drum*, percussion],
         sound: {id: drums, name: drums}, picture: {name: a drum, cutout: "1F941"},
         recommendations: [a pair of sticks and a cymbal]}

  - id: course
    kind: habit
    domain: WorkAndLearning
    subcategory: learning style
    question: "Which subject does {name} study after work?"
    wordings: ["What is {name} studying in their spare time?"]
    recommendation_question: "Which gift would suit what {name} studies after work?"
    words: [evening class]
    places: [study, bedroom, table]
    values:
      - {id: astronomy, label: astronomy, fact: I study astronomy after work,
         words: [astronom*, telescope, stargaz*, galaxy, constellation], thing: {name: a telescope, cutout: "1F52D"},
         recommendations: [a guide to stars and planets], gift: {name: a ringed planet, cutout: "1FA90"}}
      - {id: biology, label: biology, fact: I study biology after work, words: [biolog*, microscope, bacteria],
         thing: {name: a microscope, cutout: "1F52C"}, recommendations: [a guide to cells and microbes],
         gift: {name: a DNA helix, cutout: "1F9EC"}}
      - {id: mathematics, label: mathematics, fact: I study mathematics after work,
         words: [math, mathemat*, abacus, algebra, calculus], thing: {name: an abacus, cutout: "1F9EE"},
         recommendations: [a guide to numbers and sums], gift: {name: a triangular ruler, cutout: "1F4D0"}}
      - {id: chemistry, label: chemistry, fact: I study chemistry after work,
         words: [chemistry, chemist, chemical, test tube], thing: {name: a test tube, cutout: "1F9EA"},
         recommendations: [a guide to acids and reactions], gift: {name: a distilling flask, cutout: "2697"}}
      - {id: geography, label: geography, fact: I study geography after work, words: [geograph*, globe, atlas],
         thing: {name: a globe, cutout: "1F30D"}, recommendations: [an atlas of the continents],
         gift: {name: a world map, cutout: "1F5FA"}}

  - id: language
    kind: habit
    domain: WorkAndLearning
    subcategory: learning style
    question: "Which language is {name} learning?"
    wordings: ["Which language does {name} take lessons in?"]
    recommendation_question: "Which gift would suit the language that {name} is learning?"
    values:
      - {id: portuguese, label: Portuguese, fact: I am learning Portuguese, words: [Portuguese],
         recommendations: [a newspaper from Brazil]}
      - {id: swedish, label: Swedish, fact: I am learning Swedish, words: [Swedish],
         recommendations: [a newspaper from Stockholm]}
      - {id: korean, label: Korean, fact: I am learning Korean, words: [Korean],
         recommendations: [a newspaper from Seoul]}
      - {id: turkish, label: Turkish, fact: I am learning Turkish, words: [Turkish],
         recommendations: [a newspaper from Istanbul]}
      - {id: swahili, label: Swahili, fact: I am learning Swahili, words: [Swahili],
         recommendations: [a newspaper from Tanzania]}

  - id: notes
    kind: habit
    domain: WorkAndLearning
    subcategory: workspace
    question: "How does {name} take notes at work?"
    wordings: ["What does {name} use to keep work notes?"]
    recommendation_question: "Which gift would suit the way {name} takes notes?"
    places: [study, table, living room]
    values:
      - {id: laptop, label: on a laptop, fact: I take my work notes on a laptop, words: [laptop],
         thing: {name: a laptop, cutout: "1F4BB"}, recommendations: [a padded computer sleeve]}
      - {id: smartphone, label: on a smartphone, fact: I take my work notes on a smartphone,
         words: [smartphone, mobile phone], thing: {name: a smartphone, cutout: "1F4F1"},
         recommendations: [a mobile case and charger]}
      - {id: notepad, label: in a spiral notepad, fact: I take my work notes in a spiral notepad,
         words: [notepad, notebook], thing: {name: a spiral notepad, cutout: "1F5D2"},
         recommendations: [refills of ruled paper]}
      - {id: microphone, label: by dictating into a microphone,
         fact: I take my work notes by dictating into a microphone, words: [microphone, dictat*],
         thing: {name: a microphone, cutout: "1F399"}, recommendations: [a pocket voice recorder]}
      - {id: index-cards, label: on index cards, fact: I take my work notes on index cards,
         words: [index card, card index], thing: {name: a card index, cutout: "1F4C7"},
         recommendations: [a box of A to Z card dividers]}

  - id: workroom
    kind: habit
    domain: WorkAndLearning
    subcategory: workspace
    question: "What does {name} do in their workroom?"
    wordings: ["What is {name}'s workroom used for?"]
    recommendation_question: "Which supplies would suit {name}'s workroom?"
    words: [workroom, workshop]
    values:
      - {id: woodwork, label: woodwork, fact: I use my workroom for woodwork,
         words: [woodwork*, carpent*, handsaw, sawing, sawdust], sound: {id: saw, name: a handsaw cutting wood},
         picture: {name: a handsaw, cutout: "1FA9A"}, recommendations: [oak planks and sandpaper],
         gift: {name: a pile of logs, cutout: "1FAB5"}}
      - {id: forging, label: metal forging, fact: I use my workroom for metal forging,
         words: [forge, forging, anvil, blacksmith*, hammer*], sound: {id: anvil, name: a hammer on an anvil},
         picture: {name: a hammer, cutout: "1F528"}, recommendations: [iron bars and a smith's tongs],
         gift: {name: iron chains, cutout: "26D3"}}
      - {id: sewing, label: sewing clothes, fact: I use my workroom for sewing clothes,
         words: [sew, sewing, sewed, stitch*, tailor], sound: {id: sewing, name: a sewing machine},
         picture: {name: a sewing needle, cutout: "1FAA1"}, recommendations: [fabric and spools of thread],
         gift: {name: a spool of thread, cutout: "1F9F5"}}
      - {id: writing, label: typing a novel, fact: I use my workroom for typing a novel,
         words: [typewriter, typing, manuscript, novelist], sound: {id: typing, name: a typewriter},
         picture: {name: a keyboard, cutout: "2328"}, recommendations: [ink ribbons and reams of paper],
         gift: {name: a sheet of paper, cutout: "1F4C4"}}

  - id: focus-aid
    kind: habit
    domain: WorkAndLearning
    subcategory: focus
    question: "What helps {name} concentrate?"
    wordings: ["What does {name} rely on to stay focused?"]
    recommendation_question: "Which gift would suit the way {name} concentrates?"
    places: [study, table, bedroom]
    values:
      - {id: headphones, label: headphones, fact: I concentrate best with headphones, words: [headphone, earphone],
         thing: {name: headphones, cutout: "1F3A7"}, recommendations: [soft ear pads and an audio cable]}
      - {id: hourglass, label: an hourglass, fact: I concentrate best with an hourglass, words: [hourglass, sand timer],
         thing: {name: an hourglass, cutout: "231B"}, recommendations: [a twenty-minute sand timer]}
      - {id: candle, label: a lit candle, fact: I concentrate best with a lit candle, words: [candle*],
         thing: {name: a candle, cutout: "1F56F"}, recommendations: ["wax, wicks and long matches"]}
      - {id: yo-yo, label: a yo-yo, fact: I concentrate best with a yo-yo, words: [yo yo],
         thing: {name: a yo-yo, cutout: "1FA80"}, recommendations: [spare strings for a spinning toy]}
      - {id: crystal-ball, label: a crystal ball, fact: I concentrate best with a crystal ball, words: [crystal ball],
         thing: {name: a crystal ball, cutout: "1F52E"}, recommendations: [a fortune teller's glass orb]}

  - id: distraction
    kind: habit
    domain: WorkAndLearning
    subcategory: focus
    question: "Which noise keeps breaking {name}'s focus?"
    wordings: ["What keeps disturbing {name} at their desk?"]
    recommendation_question: "What would best deal with the noise that breaks {name}'s focus?"
    values:
      - {id: dog, label: a barking dog, fact: My focus keeps being broken by a barking dog,
         words: [dog, puppy, barking], sound: {id: dog-bark, name: a dog barking},
         picture: {name: a dog, cutout: "1F415", rests_on: ground}, recommendations: [a chew bone to quiet a puppy]}
      - {id: baby, label: a crying baby, fact: My focus keeps being broken by a crying baby,
         words: [baby, infant, newborn], sound: {id: baby-cry, name: a baby crying},
         picture: {name: a baby, cutout: "1F476"}, recommendations: [a lullaby to soothe an infant]}
      - {id: helicopter, label: a helicopter, fact: My focus keeps being broken by a helicopter,
         words: [helicopter, chopper, helipad], sound: {id: helicopter, name: a helicopter},
         picture: {name: a helicopter, cutout: "1F681", rests_on: ground},
         recommendations: [a petition against low flights]}
      - {id: chainsaw, label: a chainsaw, fact: My focus keeps being broken by a chainsaw,
         words: [chainsaw, lumberjack], sound: {id: chainsaw, name: a chainsaw},
         picture: {name: a saw, cutout: "1FA9A"}, recommendations: [a word with the tree cutters]}
      - {id: rooster, label: a crowing rooster, fact: My focus keeps being broken by a crowing rooster,
         words: [rooster, cockerel, crowing], sound: {id: rooster, name: a rooster crowing},
         picture: {name: a rooster, cutout: "1F413", rests_on: ground}, recommendations: [a soundproof chicken coop]}

  - id: side-job
    kind: habit
    domain: WorkAndLearning
    subcategory: occupational traits
    question: "Where does {name} have a side job?"
    wordings: ["Where does {name} work extra shifts?"]
    recommendation_question: "Which gift would suit {name}'s side job?"
    words: [side job]
    values:
      - {id: call-centre, label: in a call centre, fact: I have a side job in a call centre,
         words: [call centre, call center, telephone, switchboard], sound: {id: telephone, name: a telephone ringing},
         picture: {name: a telephone, cutout: "260E"}, recommendations: [a headset for answering calls],
         gift: {name: a headset, cutout: "1F3A7"}}
      - {id: supermarket, label: at a supermarket till, fact: I have a side job at a supermarket till,
         words: [supermarket, checkout, cashier, barcode],
         sound: {id: checkout-beeps, name: a checkout scanner beeping},
         picture: {name: a shopping trolley, cutout: "1F6D2", rests_on: ground},
         recommendations: [a cushion for a cashier's stool], gift: {name: shopping bags, cutout: "1F6CD"}}
      - {id: dentist, label: at a dental clinic, fact: I have a side job at a dental clinic, words: [dental, dentist*],
         sound: {id: dental-drill, name: a dental drill}, picture: {name: a tooth, cutout: "1F9B7"},
         recommendations: [a wall chart of human teeth], gift: {name: a toothbrush, cutout: "1FAA5"}}
      - {id: logging, label: with a logging crew, fact: I have a side job with a logging crew,
         words: [logging, chainsaw, lumberjack], sound: {id: chainsaw, name: a chainsaw},
         picture: {name: a fir tree, cutout: "1F332", rests_on: ground},
         recommendations: [a hard hat for felling trees], gift: {name: an axe, cutout: "1FA93"}}

  - id: umbrella
    kind: item
    domain: Items
    subcategory: owned items
    question: "What colour is {name}'s umbrella?"
    wordings: ["Which colour of umbrella does {name} own?"]
    words: [umbrella, parasol]
    places: [street, park, garden]
    values:
      - {id: red, label: red, fact: My umbrella is red, words: [red umbrella, umbrella is red],
         thing: {name: a red umbrella, cutout: "2602", tint: "#e0342b", rests_on: ground}}
      - {id: blue, label: blue, fact: My umbrella is blue, words: [blue umbrella, umbrella is blue],
         thing: {name: a blue umbrella, cutout: "2602", tint: "#2f6fdc", rests_on: ground}}
      - {id: green, label: green, fact: My umbrella is green, words: [green umbrella, umbrella is green],
         thing: {name: a green umbrella, cutout: "2602", tint: "#35a546", rests_on: ground}}
      - {id: yellow, label: yellow, fact: My umbrella is yellow, words: [yellow umbrella, umbrella is yellow],
         thing: {name: a yellow umbrella, cutout: "2602", tint: "#f7d417", rests_on: ground}}
      - {id: purple, label: purple, fact: My umbrella is purple, words: [purple umbrella, umbrella is purple],
         thing: {name: a purple umbrella, cutout: "2602", tint: "#9147c9", rests_on: ground}}

  - id: backpack
    kind: item
    domain: Items
    subcategory: owned items
    question: "What colour is {name}'s backpack?"
    wordings: ["Which colour of backpack does {name} own?"]
    words: [backpack, rucksack]
    places: [park, street, study, bedroom, beach]
    values:
      - {id: red, label: red, fact: My backpack is red, words: [red backpack, backpack is red],
         thing: {name: a red backpack, cutout: "1F392", tint: "#e0342b"}}
      - {id: blue, label: blue, fact: My backpack is blue, words: [blue backpack, backpack is blue],
         thing: {name: a blue backpack, cutout: "1F392", tint: "#2f6fdc"}}
      - {id: green, label: green, fact: My backpack is green, words: [green backpack, backpack is green],
         thing: {name: a green backpack, cutout: "1F392", tint: "#35a546"}}
      - {id: yellow, label: yellow, fact: My backpack is yellow, words: [yellow backpack, backpack is yellow],
         thing: {name: a yellow backpack, cutout: "1F392", tint: "#f7d417"}}
      - {id: purple, label: purple, fact: My backpack is purple, words: [purple backpack, backpack is purple],
         thing: {name: a purple backpack, cutout: "1F392", tint: "#9147c9"}}

  - id: scarf
    kind: item
    domain: Items
    subcategory: owned items
    question: "What colour is {name}'s scarf?"
    wordings: ["Which colour of scarf does {name} own?"]
    words: [scarf, scarves]
    places: [street, park, bedroom]
    values:
      - {id: red, label: red, fact: My scarf is red, words: [red scarf, scarf is red],
         thing: {name: a red scarf, cutout: "1F9E3", tint: "#e0342b"}}
      - {id: blue, label: blue, fact: My scarf is blue, words: [blue scarf, scarf is blue],
         thing: {name: a blue scarf, cutout: "1F9E3", tint: "#2f6fdc"}}
      - {id: green, label: green, fact: My scarf is green, words: [green scarf, scarf is green],
         thing: {name: a green scarf, cutout: "1F9E3", tint: "#35a546"}}
      - {id: yellow, label: yellow, fact: My scarf is yellow, words: [yellow scarf, scarf is yellow],
         thing: {name: a yellow scarf, cutout: "1F9E3", tint: "#f7d417"}}
      - {id: purple, label: purple, fact: My scarf is purple, words: [purple scarf, scarf is purple],
         thing: {name: a purple scarf, cutout: "1F9E3", tint: "#9147c9"}}

  - id: cap
    kind: item
    domain: Items
    subcategory: owned items
    question: "What colour is {name}'s cap?"
    wordings: ["Which colour of cap does {name} own?"]
    words: [cap, hat]
    places: [park, beach, garden, bedroom]
    values:
      - {id: red, label: red, fact: My cap is red, words: [red cap, cap is red],
         thing: {name: a red cap, cutout: "1F9E2", tint: "#e0342b"}}
      - {id: blue, label: blue, fact: My cap is blue, words: [blue cap, cap is blue],
         thing: {name: a blue cap, cutout: "1F9E2", tint: "#2f6fdc"}}
      - {id: green, label: green, fact: My cap is green, words: [green cap, cap is green],
         thing: {name: a green cap, cutout: "1F9E2", tint: "#35a546"}}
      - {id: yellow, label: yellow, fact: My cap is yellow, words: [yellow cap, cap is yellow],
         thing: {name: a yellow cap, cutout: "1F9E2", tint: "#f7d417"}}
      - {id: purple, label: purple, fact: My cap is purple, words: [purple cap, cap is purple],
         thing: {name: a purple cap, cutout: "1F9E2", tint: "#9147c9"}}

  - id: handbag
    kind: item
    domain: Items
    subcategory: owned items
    question: "What colour is {name}'s handbag?"
    wordings: ["Which colour of handbag does {name} own?"]
    words: [handbag, purse]
    places: [street, living room, bedroom]
    values:
      - {id: red, label: red, fact: My handbag is red, words: [red handbag, handbag is red],
         thing: {name: a red handbag, cutout: "1F45C", tint: "#e0342b"}}
      - {id: blue, label: blue, fact: My handbag is blue, words: [blue handbag, handbag is blue],
         thing: {name: a blue handbag, cutout: "1F45C", tint: "#2f6fdc"}}
      - {id: green, label: green, fact: My handbag is green, words: [green handbag, handbag is green],
         thing: {name: a green handbag, cutout: "1F45C", tint: "#35a546"}}
      - {id: yellow, label: yellow, fact: My handbag is yellow, words: [yellow handbag, handbag is yellow],
         thing: {name: a yellow handbag, cutout: "1F45C", tint: "#f7d417"}}
      - {id: purple, label: purple, fact: My handbag is purple, words: [purple handbag, handbag is purple],
         thing: {name: a purple handbag, cutout: "1F45C", tint: "#9147c9"}}

  - id: t-shirt
    kind: item
    domain: Items
    subcategory: owned items
    question: "What colour is {name}'s T-shirt?"
    wordings: ["Which colour of T-shirt does {name} own?"]
    words: [T-shirt]
    places: [bedroom, park, beach]
    values:
      - {id: red, label: red, fact: My T-shirt is red, words: [red T-shirt, T-shirt is red],
         thing: {name: a red T-shirt, cutout: "1F455", tint: "#e0342b"}}
      - {id: blue, label: blue, fact: My T-shirt is blue, words: [blue T-shirt, T-shirt is blue],
         thing: {name: a blue T-shirt, cutout: "1F455", tint: "#2f6fdc"}}
      - {id: green, label: green, fact: My T-shirt is green, words: [green T-shirt, T-shirt is green],
         thing: {name: a green T-shirt, cutout: "1F455", tint: "#35a546"}}
      - {id: yellow, label: yellow, fact: My T-shirt is yellow, words: [yellow T-shirt, T-shirt is yellow],
         thing: {name: a yellow T-shirt, cutout: "1F455", tint: "#f7d417"}}
      - {id: purple, label: purple, fact: My T-shirt is purple, words: [purple T-shirt, T-shirt is purple],
         thing: {name: a purple T-shirt, cutout: "1F455", tint: "#9147c9"}}

  - id: coat
    kind: item
    domain: Items
    subcategory: owned items
    question: "What colour is {name}'s coat?"
    wordings: ["Which colour of coat does {name} own?"]
    words: [coat, overcoat]
    places: [street, park, bedroom]
    values:
      - {id: red, label: red, fact: My coat is red, words: [red coat, coat is red],
         thing: {name: a red coat, cutout: "1F9E5", tint: "#e0342b"}}
      - {id: blue, label: blue, fact: My coat is blue, words: [blue coat, coat is blue],
         thing: {name: a blue coat, cutout: "1F9E5", tint: "#2f6fdc"}}
      - {id: green, label: green, fact: My coat is green, words: [green coat, coat is green],
         thing: {name: a green coat, cutout: "1F9E5", tint: "#35a546"}}
      - {id: yellow, label: yellow, fact: My coat is yellow, words: [yellow coat, coat is yellow],
         thing: {name: a yellow coat, cutout: "1F9E5", tint: "#f7d417"}}
      - {id: purple, label: purple, fact: My coat is purple, words: [purple coat, coat is purple],
         thing: {name: a purple coat, cutout: "1F9E5", tint: "#9147c9"}}

  - id: suitcase
    kind: item
    domain: Items
    subcategory: owned items
    question: "What colour is {name}'s suitcase?"
    wordings: ["Which colour of suitcase does {name} own?"]
    words: [suitcase, luggage]
    places: [bedroom, street, living room]
    values:
      - {id: red, label: red, fact: My suitcase is red, words: [red suitcase, suitcase is red],
         thing: {name: a red suitcase, cutout: "1F9F3", tint: "#e0342b", rests_on: ground}}
      - {id: blue, label: blue, fact: My suitcase is blue, words: [blue suitcase, suitcase is blue],
         thing: {name: a blue suitcase, cutout: "1F9F3", tint: "#2f6fdc", rests_on: ground}}
      - {id: green, label: green, fact: My suitcase is green, words: [green suitcase, suitcase is green],
         thing: {name: a green suitcase, cutout: "1F9F3", tint: "#35a546", rests_on: ground}}
      - {id: yellow, label: yellow, fact: My suitcase is yellow, words: [yellow suitcase, suitcase is yellow],
         thing: {name: a yellow suitcase, cutout: "1F9F3", tint: "#f7d417", rests_on: ground}}
      - {id: purple, label: purple, fact: My suitcase is purple, words: [purple suitcase, suitcase is purple],
         thing: {name: a purple suitcase, cutout: "1F9F3", tint: "#9147c9", rests_on: ground}}

  - id: chair
    kind: item
    domain: Items
    subcategory: owned items
    question: "What colour is {name}'s chair?"
    wordings: ["Which colour of chair does {name} own?"]
    words: [chair]
    places: [study, kitchen, living room, garden]
    values:
      - {id: red, label: red, fact: My chair is red, words: [red chair, chair is red],
         thing: {name: a red chair, cutout: "1FA91", tint: "#e0342b", rests_on: ground}}
      - {id: blue, label: blue, fact: My chair is blue, words: [blue chair, chair is blue],
         thing: {name: a blue chair, cutout: "1FA91", tint: "#2f6fdc", rests_on: ground}}
      - {id: green, label: green, fact: My chair is green, words: [green chair, chair is green],
         thing: {name: a green chair, cutout: "1FA91", tint: "#35a546", rests_on: ground}}
      - {id: yellow, label: yellow, fact: My chair is yellow, words: [yellow chair, chair is yellow],
         thing: {name: a yellow chair, cutout: "1FA91", tint: "#f7d417", rests_on: ground}}
      - {id: purple, label: purple, fact: My chair is purple, words: [purple chair, chair is purple],
         thing: {name: a purple chair, cutout: "1FA91", tint: "#9147c9", rests_on: ground}}

  - id: friend-job
    kind: person
    domain: Relationship
    subcategory: people
    question: "What job does {name}'s friend {other} have?"
    wordings: ["What does {name}'s friend {other} do for a living?"]
    places: [park, living room, garden, street, kitchen]
    values:
      - {id: chef, label: a chef, fact: "My friend {other} works as a chef", words: [chef],
         thing: {name: a chef, cutout: "1F9D1-200D-1F373", rests_on: frame}}
      - {id: firefighter, label: a firefighter, fact: "My friend {other} works as a firefighter",
         words: [firefighter, fireman], thing: {name: a firefighter, cutout: "1F9D1-200D-1F692", rests_on: frame}}
      - {id: farmer, label: a farmer, fact: "My friend {other} works as a farmer", words: [farmer],
         thing: {name: a farmer, cutout: "1F9D1-200D-1F33E", rests_on: frame}}
      - {id: pilot, label: a pilot, fact: "My friend {other} works as a pilot", words: [pilot],
         thing: {name: a pilot, cutout: "1F9D1-200D-2708-FE0F", rests_on: frame}}
      - {id: singer, label: a singer, fact: "My friend {other} works as a singer", words: [singer],
         thing: {name: a singer, cutout: "1F9D1-200D-1F3A4", rests_on: frame}}

  - id: friend-town
    kind: person
    entity: friend-job
    domain: Relationship
    subcategory: people
    question: "Where did {name}'s friend {other} grow up?"
    wordings: ["What is the home town of {name}'s friend {other}?"]
    values:
      - {id: lisbon, label: Lisbon, fact: "My friend {other} grew up in Lisbon", words: [Lisbon]}
      - {id: glasgow, label: Glasgow, fact: "My friend {other} grew up in Glasgow", words: [Glasgow]}
      - {id: toronto, label: Toronto, fact: "My friend {other} grew up in Toronto", words: [Toronto]}
      - {id: nairobi, label: Nairobi, fact: "My friend {other} grew up in Nairobi", words: [Nairobi]}
      - {id: helsinki, label: Helsinki, fact: "My friend {other} grew up in Helsinki", words: [Helsinki]}

  - id: friend-quirk
    kind: person
    entity: friend-job
    domain: Relationship
    subcategory: people
    question: "What is {name}'s friend {other} teased for?"
    wordings: ["Which quirk does {name}'s friend {other} have?"]
    values:
      - {id: whistling, label: whistling, fact: "My friend {other} is teased for whistling", words: [whistl*]}
      - {id: snoring, label: snoring, fact: "My friend {other} is teased for snoring", words: [snore, snoring]}
      - {id: sleepwalking, label: sleepwalking, fact: "My friend {other} is teased for sleepwalking",
         words: [sleepwalk*]}
      - {id: doodling, label: doodling, fact: "My friend {other} is teased for doodling", words: [doodl*]}
      - {id: gossiping, label: gossiping, fact: "My friend {other} is teased for gossiping", words: [gossip*]}

  - id: cousin-job
    kind: person
    domain: Relationship
    subcategory: people
    question: "What job does {name}'s cousin {other} have?"
    wordings: ["What does {name}'s cousin {other} do for a living?"]
    places: [park, living room, garden, street, kitchen]
    values:
      - {id: astronaut, label: an astronaut, fact: "My cousin {other} works as an astronaut", words: [astronaut],
         thing: {name: an astronaut, cutout: "1F9D1-200D-1F680", rests_on: frame}}
      - {id: mechanic, label: a mechanic, fact: "My cousin {other} works as a mechanic", words: [mechanic],
         thing: {name: a mechanic, cutout: "1F9D1-200D-1F527", rests_on: frame}}
      - {id: judge, label: a judge, fact: "My cousin {other} works as a judge", words: [judge],
         thing: {name: a judge, cutout: "1F9D1-200D-2696-FE0F", rests_on: frame}}
      - {id: doctor, label: a doctor, fact: "My cousin {other} works as a doctor", words: [doctor, physician],
         thing: {name: a doctor, cutout: "1F9D1-200D-2695-FE0F", rests_on: frame}}
      - {id: scientist, label: a scientist, fact: "My cousin {other} works as a scientist", words: [scientist],
         thing: {name: a scientist, cutout: "1F9D1-200D-1F52C", rests_on: frame}}

  - id: cousin-character
    kind: person
    entity: cousin-job
    domain: Relationship
    subcategory: people
    question: "What is {name}'s cousin {other} like?"
    wordings: ["Which word describes {name}'s cousin {other}?"]
    values:
      - {id: stubborn, label: stubborn, fact: "My cousin {other} is very stubborn", words: [stubborn]}
      - {id: generous, label: generous, fact: "My cousin {other} is very generous", words: [generous]}
      - {id: timid, label: timid, fact: "My cousin {other} is very timid", words: [timid]}
      - {id: sarcastic, label: sarcastic, fact: "My cousin {other} is very sarcastic", words: [sarcastic]}
      - {id: punctual, label: punctual, fact: "My cousin {other} is very punctual", words: [punctual]}

  - id: cousin-sign
    kind: person
    entity: cousin-job
    domain: Relationship
    subcategory: people
    question: "What is the star sign of {name}'s cousin {other}?"
    wordings: ["Under which sign was {name}'s cousin {other} born?"]
    values:
      - {id: gemini, label: Gemini, fact: "My cousin {other} was born under Gemini", words: [Gemini]}
      - {id: scorpio, label: Scorpio, fact: "My cousin {other} was born under Scorpio", words: [Scorpio]}
      - {id: taurus, label: Taurus, fact: "My cousin {other} was born under Taurus", words: [Taurus]}
      - {id: capricorn, label: Capricorn, fact: "My cousin {other} was born under Capricorn", words: [Capricorn]}
      - {id: sagittarius, label: Sagittarius, fact: "My cousin {other} was born under Sagittarius",
         words: [Sagittarius]}

  - id: flatmate-job
    kind: person
    domain: Relationship
    subcategory: people
    question: "What job does {name}'s flatmate {other} have?"
    wordings: ["What does {name}'s flatmate {other} do for a living?"]
    places: [living room, kitchen, garden, street]
    values:
      - {id: police-officer, label: a police officer, fact: "My flatmate {other} works as a police officer",
         words: [police*], thing: {name: a police officer, cutout: "1F46E", rests_on: frame}}
      - {id: builder, label: a builder, fact: "My flatmate {other} works as a builder",
         words: [builder, construction worker], thing: {name: a construction worker, cutout: "1F477", rests_on: frame}}
      - {id: teacher, label: a teacher, fact: "My flatmate {other} works as a teacher", words: [teacher],
         thing: {name: a teacher at a blackboard, cutout: "1F9D1-200D-1F3EB", rests_on: frame}}
      - {id: welder, label: a welder, fact: "My flatmate {other} works as a welder", words: [welder, welding],
         thing: {name: a welder, cutout: "1F9D1-200D-1F3ED", rests_on: frame}}
      - {id: guard, label: a palace guard, fact: "My flatmate {other} works as a palace guard",
         words: [palace guard, sentry], thing: {name: a palace guard, cutout: "1F482", rests_on: frame}}

  - id: flatmate-town
    kind: person
    entity: flatmate-job
    domain: Relationship
    subcategory: people
    question: "Where did {name}'s flatmate {other} grow up?"
    wordings: ["What is the home town of {name}'s flatmate {other}?"]
    values:
      - {id: naples, label: Naples, fact: "My flatmate {other} grew up in Naples", words: [Naples]}
      - {id: krakow, label: Krakow, fact: "My flatmate {other} grew up in Krakow", words: [Krakow]}
      - {id: seville, label: Seville, fact: "My flatmate {other} grew up in Seville", words: [Seville]}
      - {id: mumbai, label: Mumbai, fact: "My flatmate {other} grew up in Mumbai", words: [Mumbai]}
      - {id: denver, label: Denver, fact: "My flatmate {other} grew up in Denver", words: [Denver]}

  - id: flatmate-looks
    kind: person
    entity: flatmate-job
    domain: Relationship
    subcategory: people
    question: "Which mark does {name}'s flatmate {other} have on one arm?"
    wordings: ["What is on the arm of {name}'s flatmate {other}?"]
    values:
      - {id: tattoo, label: a tattoo, fact: "My flatmate {other} has a tattoo on one arm", words: [tattoo*]}
      - {id: scar, label: a scar, fact: "My flatmate {other} has a scar on one arm", words: [scar]}
      - {id: birthmark, label: a birthmark, fact: "My flatmate {other} has a birthmark on one arm", words: [birthmark]}
      - {id: freckles, label: freckles, fact: "My flatmate {other} has freckles on one arm", words: [freckle*]}
      - {id: wart, label: a wart, fact: "My flatmate {other} has a wart on one arm", words: [wart]}

  - id: pen-pal-job
    kind: person
    domain: Relationship
    subcategory: people
    question: "What job does {name}'s pen pal {other} have?"
    wordings: ["What does {name}'s pen pal {other} do for a living?"]
    places: [park, street, garden, beach]
    values:
      - {id: juggler, label: a juggler, fact: "My pen pal {other} works as a juggler", words: [juggl*],
         thing: {name: a juggler, cutout: "1F939", rests_on: frame}}
      - {id: swimmer, label: a swimmer, fact: "My pen pal {other} works as a swimmer", words: [swimmer],
         thing: {name: a swimmer, cutout: "1F3CA", rests_on: ground}}
      - {id: fencer, label: a fencer, fact: "My pen pal {other} works as a fencer", words: [fencer, fencing],
         thing: {name: a fencer, cutout: "1F93A", rests_on: ground}}
      - {id: weightlifter, label: a weightlifter, fact: "My pen pal {other} works as a weightlifter",
         words: [weightlift*, barbell], thing: {name: a weightlifter, cutout: "1F3CB", rests_on: ground}}
      - {id: acrobat, label: an acrobat, fact: "My pen pal {other} works as an acrobat", words: [acrobat*, cartwheel],
         thing: {name: an acrobat doing a cartwheel, cutout: "1F938", rests_on: ground}}

  - id: pen-pal-age
    kind: person
    entity: pen-pal-job
    domain: Relationship
    subcategory: people
    question: "How old is {name}'s pen pal {other}?"
    wordings: ["What age is {name}'s pen pal {other}?"]
    values:
      - {id: twenties, label: in their twenties, fact: "My pen pal {other} is in their twenties", words: [twenties]}
      - {id: thirties, label: in their thirties, fact: "My pen pal {other} is in their thirties", words: [thirties]}
      - {id: forties, label: in their forties, fact: "My pen pal {other} is in their forties", words: [forties]}
      - {id: fifties, label: in their fifties, fact: "My pen pal {other} is in their fifties", words: [fifties]}
      - {id: sixties, label: in their sixties, fact: "My pen pal {other} is in their sixties", words: [sixties]}

  - id: pen-pal-character
    kind: person
    entity: pen-pal-job
    domain: Relationship
    subcategory: people
    question: "What is {name}'s pen pal {other} like?"
    wordings: ["Which word describes {name}'s pen pal {other}?"]
    values:
      - {id: optimistic, label: optimistic, fact: "My pen pal {other} is very optimistic", words: [optimistic]}
      - {id: forgetful, label: forgetful, fact: "My pen pal {other} is very forgetful", words: [forgetful]}
      - {id: ambitious, label: ambitious, fact: "My pen pal {other} is very ambitious", words: [ambitious]}
      - {id: frugal, label: frugal, fact: "My pen pal {other} is very frugal", words: [frugal]}
      - {id: superstitious, label: superstitious, fact: "My pen pal {other} is very superstitious",
         words: [superstitious]}

  - id: pet
    kind: pet
    domain: Pets
    subcategory: pets
    question: "What kind of animal is {name}'s pet {other}?"
    wordings: ["Which animal is {other}, {name}'s pet?"]
    rival_words: [guinea pig]
    places: [living room, garden, bedroom, kitchen]
    values:
      - {id: cat, label: a cat, fact: "My pet {other} is a cat", words: [cat, kitten, kitty, feline, purr*, meow*],
         thing: {name: a cat, cutout: "1F408", rests_on: ground}}
      - {id: dog, label: a dog, fact: "My pet {other} is a dog", words: [dog, puppy, pup, canine, barking],
         thing: {name: a dog, cutout: "1F415", rests_on: ground}}
      - {id: rabbit, label: a rabbit, fact: "My pet {other} is a rabbit", words: [rabbit, bunny],
         thing: {name: a rabbit, cutout: "1F407", rests_on: ground}}
      - {id: tortoise, label: a tortoise, fact: "My pet {other} is a tortoise", words: [tortoise, turtle],
         thing: {name: a tortoise, cutout: "1F422", rests_on: ground}}
      - {id: parrot, label: a parrot, fact: "My pet {other} is a parrot", words: [parrot, macaw, parakeet],
         thing: {name: a parrot, cutout: "1F99C"}}

  - id: pet-temper
    kind: pet
    entity: pet
    domain: Pets
    subcategory: pets
    question: "What is {name}'s pet {other} like?"
    wordings: ["Which word describes {name}'s pet {other}?"]
    values:
      - {id: playful, label: playful, fact: "My pet {other} is very playful", words: [playful]}
      - {id: lazy, label: lazy, fact: "My pet {other} is very lazy", words: [lazy]}
      - {id: grumpy, label: grumpy, fact: "My pet {other} is very grumpy", words: [grumpy]}
      - {id: greedy, label: greedy, fact: "My pet {other} is very greedy", words: [greedy]}
      - {id: skittish, label: skittish, fact: "My pet {other} is very skittish", words: [skittish]}

  - id: pet-age
    kind: pet
    entity: pet
    domain: Pets
    subcategory: pets
    question: "How old is {name}'s pet {other}?"
    wordings: ["What age is {name}'s pet {other}?"]
    values:
      - {id: two, label: two years old, fact: "My pet {other} is two years old", words: [two years old, two year old]}
      - {id: four, label: four years old, fact: "My pet {other} is four years old",
         words: [four years old, four year old]}
      - {id: six, label: six years old, fact: "My pet {other} is six years old", words: [six years old, six year old]}
      - {id: eight, label: eight years old, fact: "My pet {other} is eight years old",
         words: [eight years old, eight year old]}
      - {id: ten, label: ten years old, fact: "My pet {other} is ten years old", words: [ten years old, ten year old]}

  - id: rescue
    kind: pet
    domain: Pets
    subcategory: pets
    question: "What kind of animal is {name}'s rescued pet {other}?"
    wordings: ["Which animal is {other}, whom {name} rescued?"]
    places: [garden, living room, kitchen]
    values:
      - {id: hamster, label: a hamster, fact: "My rescued pet {other} is a hamster", words: [hamster],
         thing: {name: a hamster, cutout: "1F439"}}
      - {id: hedgehog, label: a hedgehog, fact: "My rescued pet {other} is a hedgehog", words: [hedgehog],
         thing: {name: a hedgehog, cutout: "1F994", rests_on: ground}}
      - {id: lizard, label: a lizard, fact: "My rescued pet {other} is a lizard", words: [lizard, gecko],
         thing: {name: a lizard, cutout: "1F98E"}}
      - {id: duck, label: a duck, fact: "My rescued pet {other} is a duck", words: [duck, duckling, quack*],
         thing: {name: a duck, cutout: "1F986", rests_on: ground}}
      - {id: goat, label: a goat, fact: "My rescued pet {other} is a goat", words: [goat],
         thing: {name: a goat, cutout: "1F410", rests_on: ground}}

  - id: rescue-temper
    kind: pet
    entity: rescue
    domain: Pets
    subcategory: pets
    question: "What is {name}'s rescued pet {other} like?"
    wordings: ["Which word describes {name}'s rescued pet {other}?"]
    values:
      - {id: mischievous, label: mischievous, fact: "My rescued pet {other} is very mischievous", words: [mischievous]}
      - {id: docile, label: docile, fact: "My rescued pet {other} is very docile", words: [docile]}
      - {id: nosy, label: nosy, fact: "My rescued pet {other} is very nosy", words: [nosy]}
      - {id: clingy, label: clingy, fact: "My rescued pet {other} is very clingy", words: [clingy]}
      - {id: fearless, label: fearless, fact: "My rescued pet {other} is very fearless", words: [fearless]}

  - id: rescue-origin
    kind: pet
    entity: rescue
    domain: Pets
    subcategory: pets
    question: "Where was {name}'s rescued pet {other} found?"
    wordings: ["Where did {name} find the rescued pet {other}?"]
    values:
      - {id: barn, label: a barn, fact: "My rescued pet {other} was found in a barn", words: [barn]}
      - {id: ditch, label: a ditch, fact: "My rescued pet {other} was found in a ditch", words: [ditch]}
      - {id: quarry, label: a quarry, fact: "My rescued pet {other} was found in a quarry", words: [quarry]}
      - {id: warehouse, label: a warehouse, fact: "My rescued pet {other} was found in a warehouse", words: [warehouse]}
      - {id: cellar, label: a cellar, fact: "My rescued pet {other} was found in a cellar", words: [cellar]}

asides:
  - {id: planet, noun: planet, sibling: Roman god, values: [Jupiter, Neptune, Saturn, Venus, Mercury]}
  - {id: gemstone, noun: gemstone, sibling: ink shade, values: [sapphire, emerald, amethyst, topaz, turquoise]}
  - {id: timber, noun: timber, sibling: avenue tree, values: [mahogany, teak, sycamore, cedar, birch]}
  - {id: us-state, noun: US state, sibling: battleship, values: [Nevada, Arizona, Missouri, Iowa, Wisconsin]}
  - {id: opera, noun: opera, sibling: heroine, values: [Tosca, Aida, Turandot, Salome, Elektra]}
  - {id: tragedy, noun: tragedy, sibling: stage role, values: [Hamlet, Macbeth, Othello, Coriolanus, King Lear]}
  - {id: typeface, noun: typeface, sibling: historical printer, values: [Garamond, Baskerville, Bodoni, Caslon, Didot]}
  - {id: physicist, noun: physicist, sibling: measuring unit, values: [Newton, Kelvin, Pascal, Joule, Faraday]}
  - {id: carmaker, noun: carmaker, sibling: industrialist, values: [Peugeot, Renault, Bugatti, Citroen, Porsche]}
  - {id: greek-letter, noun: Greek letter, sibling: code word, values: [epsilon, omicron, lambda, sigma, theta]}
  - {id: element, noun: element, sibling: loyalty tier, values: [platinum, titanium, palladium, cobalt, iridium]}
  - {id: city, noun: city, sibling: airport, values: [Boston, Berlin, Chicago, Rotterdam, Vienna]}
  - {id: country, noun: country, sibling: Olympic team, values: [Peru, Ghana, Norway, Uruguay, Hungary]}
  - {id: university, noun: university, sibling: small town, values: [Cambridge, Princeton, Heidelberg, Uppsala, Leiden]}
  - {id: textile, noun: textile, sibling: wallpaper texture, values: [velvet, corduroy, tweed, denim, suede]}
  - {id: necktie-design, noun: necktie design, sibling: curtain print,
     values: [paisley, tartan, houndstooth, gingham, argyle]}
  - {id: ballroom-step, noun: ballroom step, sibling: rhythm,
     values: [the tango, the waltz, the rumba, the foxtrot, the mambo]}
  - {id: architectural-school, noun: architectural school, sibling: furniture period,
     values: [Baroque, Gothic, Rococo, Bauhaus, Art Deco]}
  - {id: president, noun: president, sibling: aircraft carrier,
     values: [Lincoln, Roosevelt, Eisenhower, Truman, Reagan]}
  - {id: norse-deity, noun: Norse deity, sibling: comic character, values: [Thor, Odin, Loki, Heimdall, Baldur]}
  - {id: explorer, noun: explorer, sibling: road name, values: [Magellan, Vespucci, Amundsen, Shackleton, Tasman]}
  - {id: building-stone, noun: building stone, sibling: worktop material,
     values: [granite, basalt, limestone, quartzite, sandstone]}
  - {id: legendary-creature, noun: legendary creature, sibling: mascot,
     values: [the griffin, the phoenix, the centaur, the sphinx, the minotaur]}
  - {id: mythical-hero, noun: mythical hero, sibling: asteroid,
     values: [Achilles, Odysseus, Hercules, Perseus, Theseus]}
  - {id: river, noun: river, values: [the Danube, the Nile, the Ganges, the Volga, the Mekong]}
  - {id: lake, noun: lake, values: [Baikal, Titicaca, Windermere, Balaton, Tahoe]}
  - {id: mountain-range, noun: mountain range, values: [the Andes, the Alps, the Himalayas, the Pyrenees, the Urals]}
  - {id: island, noun: island, values: [Sicily, Borneo, Crete, Sumatra, Corsica]}
  - {id: composer, noun: composer, values: [Mozart, Brahms, Vivaldi, Haydn, Sibelius]}
  - {id: philosopher, noun: philosopher, values: [Plato, Kant, Spinoza, Descartes, Aristotle]}
  - {id: poet, noun: poet, values: [Keats, Neruda, Rilke, Wordsworth, Pushkin]}
  - {id: art-movement, noun: art movement, values: [Cubism, Impressionism, Surrealism, Fauvism, Dadaism]}
  - {id: cloud-type, noun: cloud type, values: [cirrus, cumulus, stratus, nimbostratus, altocumulus]}
  - {id: punctuation-mark, noun: punctuation mark,
     values: [the semicolon, the apostrophe, the hyphen, the ellipsis, the comma]}
  - {id: currency, noun: currency, values: [the peso, the rupee, the zloty, the dinar, the krona]}
  - {id: ancient-civilisation, noun: ancient civilisation, values: [Babylon, Assyria, Carthage, Sumer, Phoenicia]}
  - {id: emperor, noun: emperor, values: [Nero, Hadrian, Caligula, Trajan, Tiberius]}
  - {id: pharaoh, noun: pharaoh, values: [Ramesses, Tutankhamun, Akhenaten, Khufu, Hatshepsut]}
  - {id: geometric-shape, noun: geometric shape,
     values: [the hexagon, the rhombus, the octagon, the trapezium, the parallelogram]}
  - {id: sculptor, noun: sculptor, values: [Rodin, Donatello, Bernini, Brancusi, Giacometti]}
  - {id: gas, noun: gas, values: [argon, helium, xenon, krypton, nitrogen]}
  - {id: economist, noun: economist, values: [Keynes, Hayek, Malthus, Schumpeter, Veblen]}
  - {id: astronomer, noun: astronomer, sibling: space probe,
     values: [Galileo, Kepler, Cassini, Huygens, Herschel]}
  - {id: mathematician, noun: mathematician, sibling: lunar crater,
     values: [Euler, Gauss, Archimedes, Fibonacci, Laplace]}
  - {id: dynasty, noun: royal dynasty, sibling: furniture style,
     values: [Tudor, Habsburg, Romanov, Medici, Plantagenet]}
  - {id: province, noun: Canadian province, sibling: warship,
     values: [Ontario, Manitoba, Quebec, Alberta, Saskatchewan]}
  - {id: constellation, noun: constellation, sibling: rocket name,
     values: [Orion, Cassiopeia, Andromeda, Cygnus, Draco]}
  - {id: french-region, noun: French region, sibling: duchy,
     values: [Normandy, Brittany, Aquitaine, Alsace, Lorraine]}
  - {id: inventor, noun: inventor, sibling: company name,
     values: [Edison, Tesla, Marconi, Siemens, Dunlop]}
  - {id: saint, noun: patron saint, sibling: port,
     values: [Sebastian, Augustine, Barnabas, Ignatius, Anselm]}
  - {id: volcano, noun: volcano, values: [Etna, Vesuvius, Krakatoa, Stromboli, Pinatubo]}
  - {id: strait, noun: strait, values: [Gibraltar, Hormuz, Malacca, Messina, Otranto]}
  - {id: playwright, noun: playwright, values: [Ibsen, Chekhov, Moliere, Brecht, Sophocles]}
  - {id: psychologist, noun: psychologist, values: [Freud, Piaget, Pavlov, Maslow, Vygotsky]}
  - {id: chemist, noun: chemist, values: [Lavoisier, Mendeleev, Avogadro, Pauling, Berzelius]}
  - {id: historian, noun: historian, values: [Herodotus, Thucydides, Tacitus, Plutarch, Toynbee]}
  - {id: battle, noun: battle, values: [Waterloo, Trafalgar, Agincourt, Gettysburg, Thermopylae]}
  - {id: palace, noun: palace, values: [Versailles, Topkapi, Sanssouci, Peterhof, Blenheim]}
  - {id: programming, noun: programming notation, values: [Fortran, Haskell, Erlang, Prolog, Cobol]}
  - {id: hormone, noun: hormone, values: [insulin, cortisol, oxytocin, glucagon, thyroxine]}

frames:
  - subtype: person_owner_swap
    question: "Which {noun} does {name}'s neighbour {other} like best?"
    fact: "My neighbour {other}'s favourite {noun} is {value}"
    lure: "My own favourite {noun} is {value}"
  - subtype: person_owner_swap
    question: "Which {noun} did {name}'s colleague {other} give a speech about?"
    fact: "My colleague {other} gave a speech about {value}"
    lure: "I myself gave a speech about {value}"
  - subtype: attribute_slot_swap
    question: "Which {noun} is {name}'s poster about?"
    fact: "I own a poster about {value}"
    lure: "I own a leaflet about {value}"
  - subtype: attribute_slot_swap
    question: "Which {noun} is {name}'s essay about?"
    fact: "I wrote an essay about {value}"
    lure: "I wrote a limerick about {value}"
  - subtype: category_type_swap
    question: "Which {noun} does {name} like best?"
    fact: "My favourite {noun} is {value}"
    lure: "My favourite {sibling} is {value}"
  - subtype: category_type_swap
    question: "Which {noun} did {name} vote for in a poll?"
    fact: "In a poll on the best {noun} I voted for {value}"
    lure: "In a poll on the best {sibling} I voted for {value}"
  - subtype: lexical_concept_swap
    question: "Which {noun} is {name} obsessed with?"
    fact: "I am obsessed with {value}"
    lure: "I am familiar with {value}"
  - subtype: lexical_concept_swap
    question: "Which {noun} does {name} consider overrated?"
    fact: "I consider {value} overrated"
    lure: "I consider {value} famous"
  - subtype: polarity_flip
    question: "Which {noun} does {name} dislike?"
    fact: "I dislike {value}"
    lure: "I love {value}"
  - subtype: polarity_flip
    question: "Which {noun} does {name} admire?"
    fact: "I admire {value}"
    lure: "I detest {value}"
  - subtype: false_presupposition
    question: "Which {noun} did {name} win a quiz about?"
    fact: "I won a quiz about {value}"
    lure: "I am interested in {value}"
  - subtype: false_presupposition
    question: "Which {noun} did {name} attend a lecture on?"
    fact: "I attended a lecture on {value}"
    lure: "I sometimes wonder about {value}"
  - subtype: event_context_swap
    question: "Which {noun} did {name} talk about at a wedding?"
    fact: "At a wedding I talked about {value}"
    lure: "At a reunion I talked about {value}"
  - subtype: event_context_swap
    question: "Which {noun} did {name} argue about at a picnic?"
    fact: "At a picnic I argued about {value}"
    lure: "At a conference I argued about {value}"

clutter:
  living room:
    - {name: a newspaper, cutout: "1F4F0"}
    - {name: a cardboard box, cutout: "1F4E6", rests_on: ground}
    - {name: a wrapped present, cutout: "1F381"}
    - {name: a light bulb, cutout: "1F4A1"}
  kitchen:
    - {name: a jar, cutout: "1FAD9"}
    - {name: a bucket, cutout: "1FAA3", rests_on: ground}
    - {name: a plate and cutlery, cutout: "1F37D"}
    - {name: a cardboard box, cutout: "1F4E6", rests_on: ground}
  study:
    - {name: a paperclip, cutout: "1F4CE"}
    - {name: a calendar, cutout: "1F4C5"}
    - {name: a cardboard box, cutout: "1F4E6", rests_on: ground}
    - {name: a light bulb, cutout: "1F4A1"}
  bedroom:
    - {name: a mirror, cutout: "1FA9E"}
    - {name: a cardboard box, cutout: "1F4E6", rests_on: ground}
    - {name: a wrapped present, cutout: "1F381"}
    - {name: a calendar, cutout: "1F4C5"}
  table:
    - {name: a jar, cutout: "1FAD9"}
    - {name: a newspaper, cutout: "1F4F0"}
    - {name: a plate and cutlery, cutout: "1F37D"}
    - {name: a battery, cutout: "1F50B"}
  garden:
    - {name: a bucket, cutout: "1FAA3", rests_on: ground}
    - {name: a boulder, cutout: "1FAA8", rests_on: ground}
    - {name: a ladder, cutout: "1FA9C", rests_on: ground}
    - {name: some bricks, cutout: "1F9F1", rests_on: ground}
  park:
    - {name: a boulder, cutout: "1FAA8", rests_on: ground}
    - {name: fallen leaves, cutout: "1F342", rests_on: ground}
    - {name: a toadstool, cutout: "1F344", rests_on: ground}
    - {name: a balloon, cutout: "1F388"}
  street:
    - {name: a cardboard box, cutout: "1F4E6", rests_on: ground}
    - {name: a road barrier, cutout: "1F6A7", rests_on: ground}
    - {name: a postbox, cutout: "1F4EE", rests_on: ground}
    - {name: some bricks, cutout: "1F9F1", rests_on: ground}
  beach:
    - {name: a bucket, cutout: "1FAA3", rests_on: ground}
    - {name: a boulder, cutout: "1FAA8", rests_on: ground}
    - {name: a balloon, cutout: "1F388"}

occupations:
  [accountant, librarian, electrician, pharmacist, translator, bus dispatcher, architect, shop manager, software tester,
   insurance clerk, hairdresser, social worker, surveyor, hotel receptionist, actuary, archivist, auditor, bank teller,
   bookkeeper, careers adviser, civil servant, claims adjuster, copy editor, court clerk, customs officer, data analyst,
   database administrator, estate agent, event planner, fundraiser, glazier, interpreter, journalist, legal secretary,
   lift engineer, loan officer, locksmith, logistics planner, market researcher, midwife, mortgage broker, notary,
   nurse, office manager, optician, paralegal, payroll clerk, physiotherapist, plumber, postal worker, press officer,
   project manager, proofreader, purchasing agent, quality inspector, radiographer, recruiter, sales representative,
   solicitor, speech therapist, statistician, tax adviser, town planner, web developer]

temperaments:
  [cheerful, calm, chatty, dry-witted, curious, practical, shy, excitable, earnest, easy-going, thoughtful, blunt, warm,
   anxious, dreamy, methodical]

occasions:
  [something went wrong, good luck, something funny, a stranger helped, a visitor was impressed,
   it went better than ever, I was running late, a child asked a question, I met an old classmate, I forgot something,
   a plan changed at the last minute, I got a compliment, I lost something and found it, a small mix-up,
   I tried something new, an old memory came back, I had time to spare, I was interrupted, someone asked for advice,
   I made a small mistake, a pleasant surprise, I kept a promise, I had to wait, I saved some money, a quiet moment,
   I felt proud, I changed my mind, someone thanked me, an odd coincidence, I was tired but glad]

pet_names:
  [Milo, Luna, Ziggy, Pip, Nala, Otis, Juno, Bruno, Cleo, Remy, Suki, Alfie, Dottie, Gus, Hattie, Iggy, Koko, Momo,
   Tilly, Wally]
