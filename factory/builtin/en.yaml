# The built-in English catalog. See docs/reference/catalog.md, and schemas/json/catalog.schema.json.
language: en

places:
  - {id: living room, phrase: in a living room, backdrop: living room, labels: [couch, tv]}
  - {id: kitchen, phrase: in a kitchen, backdrop: kitchen, labels: [oven, refrigerator, microwave, toaster]}
  - {id: study, phrase: in a study, backdrop: study, labels: [laptop, keyboard, mouse]}
  - {id: bedroom, phrase: in a bedroom, backdrop: bedroom, labels: [bed]}
  - {id: table, phrase: on a table, backdrop: table, labels: [dining table]}
  - {id: bathroom, phrase: in a bathroom, backdrop: bathroom, labels: [toilet, toothbrush]}
  - {id: hallway, phrase: in a hallway, backdrop: hallway}
  - {id: garage, phrase: in a garage, backdrop: room}
  - {id: workplace, phrase: at a workplace, backdrop: study}
  - {id: garden, phrase: in a garden, backdrop: garden}
  - {id: park, phrase: in a park, backdrop: park, labels: [bench, frisbee, kite]}
  - {id: street, phrase: in a street, backdrop: street,
     labels: [car, bus, traffic light, stop sign, parking meter, fire hydrant]}
  - {id: beach, phrase: on a beach, backdrop: beach}
  - {id: outdoors, phrase: out of doors, backdrop: field}

traits:
  - id: takeaway
    kind: habit
    domain: FoodAndDrink
    subcategory: eating out
    question: "Which kind of restaurant does {name} order from most?"
    wordings: ["Which kind of restaurant is {name} a regular at?"]
    recommendation_question: "Which gift would suit the restaurant that {name} orders from?"
    words: [takeaway, takeout]
    rival_words: [Thai, Indian]
    places: [table, kitchen, living room]
    cue_type: inferred
    values:
      - {id: japanese, label: Japanese, fact: The restaurant I order from most is Japanese,
         words: [Japanese, sushi, sashimi], thing: {name: a piece of sushi, size: 8, cutout: "1F363"},
         recommendations: [miso paste and fresh wasabi], gift: {name: a bento box, cutout: "1F371"}}
      - {id: mexican, label: Mexican, fact: The restaurant I order from most is Mexican, words: [Mexican, taco],
         thing: {name: a taco, size: 15, cutout: "1F32E"}, recommendations: [a jar of chipotle salsa],
         gift: {name: a burrito, cutout: "1F32F"}}
      - {id: american, label: American, fact: The restaurant I order from most is American,
         words: [American, burger, hamburger], thing: {name: a hamburger, size: 12, cutout: "1F354"},
         recommendations: [a voucher for ribs and milkshakes at a diner],
         gift: {name: a carton of fries, cutout: "1F35F"}}
      - {id: chinese, label: Chinese, fact: The restaurant I order from most is Chinese,
         words: [Chinese, dumpling, dim sum], thing: {name: a dumpling, size: 9, cutout: "1F95F"},
         recommendations: [a Peking duck dinner for two], gift: {name: a mooncake, cutout: "1F96E"}}
      - {id: lebanese, label: Lebanese, fact: The restaurant I order from most is Lebanese,
         words: [Lebanese, falafel, hummus], thing: {name: a plate of falafel, size: 20, cutout: "1F9C6"},
         recommendations: [tahini and a bag of za'atar], gift: {name: a stuffed pitta, cutout: "1F959"}}

  - id: evening-drink
    kind: habit
    domain: FoodAndDrink
    subcategory: eating out
    question: "What does {name} order on a night out?"
    wordings: ["What is {name}'s usual order at a bar?"]
    recommendation_question: "Which outing would suit what {name} orders at a bar?"
    words: [nightcap]
    places: [table, living room]
    cue_type: direct
    values:
      - {id: beer, label: beer, fact: At a bar I always order beer, words: [beer, lager, ale],
         thing: {name: a tankard of beer, size: 16, cutout: "1F37A"},
         recommendations: [a tour of a brewery and its hop fields]}
      - {id: martini, label: a martini, fact: At a bar I always order a martini, words: [martini, cocktail],
         thing: {name: a martini, size: 17, cutout: "1F378"}, recommendations: [a class in mixing gin and vermouth]}
      - {id: whisky, label: whisky, fact: At a bar I always order whisky, words: [whisky, whiskey, bourbon],
         thing: {name: a tumbler of whisky, size: 11, cutout: "1F943"},
         recommendations: [a single malt tasting in Scotland]}
      - {id: champagne, label: champagne, fact: At a bar I always order champagne, words: [champagne, prosecco],
         thing: {name: two glasses of champagne, size: 22, cutout: "1F942"},
         recommendations: [a visit to the sparkling cellars of Reims]}
      - {id: sake, label: sake, fact: At a bar I always order sake, words: [warm sake, of sake, order sake],
         thing: {name: a flask of sake, size: 14, cutout: "1F376"}, recommendations: [an evening at a Kyoto izakaya]}

  - id: afternoon-drink
    kind: habit
    domain: FoodAndDrink
    subcategory: coffee and tea
    question: "What does {name} drink every afternoon?"
    wordings: ["What is {name}'s usual afternoon drink?"]
    recommendation_question: "Which gift would suit {name}'s afternoon drink?"
    places: [table, study, kitchen, living room]
    cue_type: direct
    values:
      - {id: tea, label: a pot of tea, fact: Every afternoon I drink a pot of tea,
         words: [pot of tea, teapot, loose leaf], thing: {name: a teapot, size: 20, cutout: "1FAD6"},
         recommendations: [a tin of first-flush Darjeeling]}
      - {id: boba, label: bubble tea, fact: Every afternoon I drink bubble tea, words: [bubble tea, boba],
         thing: {name: a bubble tea, size: 18, cutout: "1F9CB"}, recommendations: [tapioca pearls and wide straws]}
      - {id: mate, label: yerba mate, fact: Every afternoon I drink yerba mate, words: [yerba, mate gourd],
         thing: {name: a mate gourd, size: 14, cutout: "1F9C9"}, recommendations: [a silver bombilla from Argentina]}
      - {id: juice, label: juice, fact: Every afternoon I drink juice, words: [juice],
         thing: {name: a carton of juice, size: 12, cutout: "1F9C3"}, recommendations: [a citrus press]}
      - {id: milk, label: milk, fact: Every afternoon I drink milk, words: [milk],
         thing: {name: a glass of milk, size: 14, cutout: "1F95B"},
         recommendations: [a daily delivery from a dairy farm]}

  - id: coffee
    kind: habit
    domain: FoodAndDrink
    subcategory: coffee and tea
    question: "How does {name} brew at home?"
    wordings: ["What does {name} use for a morning brew?"]
    recommendation_question: "Which gift would suit the way {name} brews at home?"
    words: [coffee]
    places: [kitchen]
    cue_type: direct
    values:
      - {id: moka, label: a moka pot, fact: I make my coffee with a moka pot, words: [moka],
         thing: {name: a moka pot, size: 20}, recommendations: [a gas-ring reducer and spare rubber gaskets]}
      - {id: press, label: a French press, fact: I make my coffee with a French press, words: [French press, cafetiere],
         thing: {name: a French press, size: 22}, recommendations: [a new mesh screen for the plunger]}
      - {id: pour-over, label: a pour-over dripper, fact: I make my coffee with a pour-over dripper,
         words: [pour over, dripper], thing: {name: a pour-over dripper on a jug, size: 22},
         recommendations: [a gooseneck kettle and cone papers]}
      - {id: espresso, label: an espresso machine, fact: I make my coffee with an espresso machine,
         words: [espresso, portafilter], thing: {name: an espresso machine, size: 38},
         recommendations: [a steel tamper and a knock box]}
      - {id: cezve, label: a copper cezve, fact: I make my coffee with a copper cezve, words: [cezve, ibrik],
         thing: {name: a long-handled copper cezve, size: 22},
         recommendations: [powder-fine Turkish grounds with cardamom]}

  - id: cuisine
    kind: habit
    domain: FoodAndDrink
    subcategory: cooking habits
    question: "Which country's food does {name} cook at home?"
    wordings: ["Which country's recipes does {name} cook most?"]
    recommendation_question: "Which gift would suit the food that {name} cooks?"
    words: [cuisine]
    places: [kitchen]
    cue_type: inferred
    values:
      - {id: chinese, label: Chinese, fact: At home I mostly cook Chinese food, words: [Chinese, bamboo steamer, wok],
         thing: {name: a bamboo steamer, size: 26}, recommendations: [Sichuan peppercorns and Shaoxing wine],
         gift: {name: a pair of chopsticks, cutout: "1F962"}}
      - {id: italian, label: Italian, fact: At home I mostly cook Italian food, words: [Italian, pasta],
         thing: {name: a pasta machine, size: 22}, recommendations: [a wedge of Parmesan and a truffle],
         gift: {name: a plate of spaghetti, cutout: "1F35D"}}
      - {id: mexican, label: Mexican, fact: At home I mostly cook Mexican food, words: [Mexican, tortilla],
         thing: {name: a tortilla press, size: 24}, recommendations: [dried ancho chillies from Oaxaca],
         gift: {name: an avocado, cutout: "1F951"}}
      - {id: moroccan, label: Moroccan, fact: At home I mostly cook Moroccan food, words: [Moroccan, tagine, couscous],
         thing: {name: a clay tagine, size: 30}, recommendations: [ras el hanout and preserved lemons],
         gift: {name: a bag of couscous}}
      - {id: swiss, label: Swiss, fact: At home I mostly cook Swiss food, words: [Swiss, fondue, raclette],
         thing: {name: a fondue set, size: 28, cutout: "1FAD5"}, recommendations: [Gruyere and a flask of kirsch],
         gift: {name: a plate of rosti}}

  - id: seasoning
    kind: habit
    domain: FoodAndDrink
    subcategory: cooking habits
    question: "What does {name} add to nearly every dish?"
    wordings: ["Which flavour does {name} cook with most?"]
    recommendation_question: "Which gift would suit the flavour that {name} cooks with most?"
    words: [seasoning]
    places: [kitchen, table]
    cue_type: direct
    values:
      - {id: garlic, label: garlic, fact: I add garlic to nearly every dish, words: [garlic],
         thing: {name: a head of garlic, size: 6, cutout: "1F9C4"},
         recommendations: [a clove crusher and a jar of aioli]}
      - {id: chilli, label: chilli, fact: I add chilli to nearly every dish, words: [chilli, chili, chillies],
         thing: {name: a red chilli, size: 12, cutout: "1F336"}, recommendations: [a set of fiery hot sauces]}
      - {id: ginger, label: ginger, fact: I add ginger to nearly every dish, words: [ginger],
         thing: {name: a piece of ginger, size: 11, cutout: "1FADA"},
         recommendations: [a ceramic grater for knobbly roots]}
      - {id: lemon, label: lemon, fact: I add lemon to nearly every dish, words: [lemon],
         thing: {name: a lemon, size: 8, cutout: "1F34B"}, recommendations: [a citrus zester and squeezer]}
      - {id: herbs, label: fresh herbs, fact: I add fresh herbs to nearly every dish, words: [herb, basil, parsley],
         thing: {name: a sprig of herbs, size: 15, cutout: "1F33F"},
         recommendations: [a mezzaluna for chopping green leaves]}

  - id: preserves
    kind: habit
    domain: FoodAndDrink
    subcategory: cooking habits
    question: "What does {name} preserve every summer?"
    wordings: ["What does {name} boil up and bottle each year?"]
    recommendation_question: "Which gift would suit what {name} preserves?"
    words: [homemade jam]
    places: [kitchen, table]
    cue_type: direct
    values:
      - {id: strawberries, label: strawberries, fact: Every summer I preserve strawberries, words: [strawberry],
         thing: {name: a strawberry, size: 5, cutout: "1F353"},
         recommendations: [a huller and a pick-your-own pass for June]}
      - {id: peaches, label: peaches, fact: Every summer I preserve peaches, words: [peach],
         thing: {name: a peach, size: 8, cutout: "1F351"}, recommendations: [a knife that skins fuzzy stone fruit]}
      - {id: cherries, label: cherries, fact: Every summer I preserve cherries, words: [cherry],
         thing: {name: a pair of cherries, size: 7, cutout: "1F352"},
         recommendations: [a stoner and a day among morello trees]}
      - {id: blueberries, label: blueberries, fact: Every summer I preserve blueberries, words: [blueberry],
         thing: {name: a few blueberries, size: 5, cutout: "1FAD0"},
         recommendations: [a picking comb and acid soil for the bushes]}
      - {id: pears, label: pears, fact: Every summer I preserve pears, words: [pear],
         thing: {name: a pear, size: 11, cutout: "1F350"}, recommendations: [a young Conference tree]}

  - id: fruit
    kind: habit
    domain: FoodAndDrink
    subcategory: diet style
    question: "Which fresh produce does {name} eat every day?"
    wordings: ["What does {name} eat daily to stay healthy?"]
    recommendation_question: "Which gift would suit the produce that {name} eats every day?"
    words: [five a day]
    places: [table, kitchen]
    cue_type: direct
    values:
      - {id: apple, label: an apple, fact: To stay healthy I eat an apple every day, words: [apple],
         thing: {name: an apple, size: 8, cutout: "1F34E", labels: [apple]},
         recommendations: [a corer and a day at a cider orchard]}
      - {id: banana, label: a banana, fact: To stay healthy I eat a banana every day, words: [banana],
         thing: {name: a banana, size: 19, cutout: "1F34C", labels: [banana]},
         recommendations: [a hook for ripening a yellow bunch]}
      - {id: orange, label: an orange, fact: To stay healthy I eat an orange every day, words: [an orange, oranges],
         thing: {name: an orange, size: 8, cutout: "1F34A", labels: [orange]},
         recommendations: [a crate of Valencia citrus]}
      - {id: carrot, label: a carrot, fact: To stay healthy I eat a carrot every day, words: [carrot],
         thing: {name: a carrot, size: 18, cutout: "1F955", labels: [carrot]},
         recommendations: [a peeler for crunchy roots]}
      - {id: broccoli, label: broccoli, fact: To stay healthy I eat broccoli every day, words: [broccoli],
         thing: {name: a head of broccoli, size: 15, cutout: "1F966", labels: [broccoli]},
         recommendations: [a steaming basket for green florets]}

  - id: lunch
    kind: habit
    domain: FoodAndDrink
    subcategory: diet style
    question: "What does {name} usually eat at midday?"
    wordings: ["What is {name}'s usual midday meal?"]
    recommendation_question: "Which gift would suit {name}'s midday meal?"
    words: [lunch]
    places: [table, study, kitchen]
    cue_type: direct
    values:
      - {id: sandwich, label: a sandwich, fact: For lunch I usually have a sandwich, words: [sandwich],
         thing: {name: a sandwich, size: 14, cutout: "1F96A", labels: [sandwich]},
         recommendations: [a sliced loaf and deli fillings]}
      - {id: pizza, label: pizza, fact: For lunch I usually have pizza, words: [pizza],
         thing: {name: a pizza, size: 28, cutout: "1F355", labels: [pizza]},
         recommendations: [a baking stone and mozzarella]}
      - {id: hot-dog, label: a hot dog, fact: For lunch I usually have a hot dog, words: [hot dog, hotdog],
         thing: {name: a hot dog, size: 17, cutout: "1F32D", labels: [hot dog]},
         recommendations: [frankfurters and mustard]}
      - {id: banana, label: just a banana, fact: For lunch I usually have just a banana, words: [banana],
         thing: {name: a banana, size: 19, cutout: "1F34C", labels: [banana]},
         recommendations: [a curved case that keeps fruit from bruising]}
      - {id: salad, label: a salad, fact: For lunch I usually have a salad, words: [salad],
         thing: {name: a green salad, size: 20, cutout: "1F957"}, recommendations: [a lettuce spinner and vinaigrette]}

  - id: protein
    kind: habit
    domain: FoodAndDrink
    subcategory: diet style
    question: "What does {name} build most meals around?"
    wordings: ["Which food is the staple of {name}'s diet?"]
    recommendation_question: "Which gift would suit the staple of {name}'s diet?"
    words: [protein]
    places: [kitchen]
    cue_type: direct
    values:
      - {id: eggs, label: eggs, fact: Most of my protein comes from eggs, words: [egg, omelet*],
         thing: {name: an egg, size: 7, cutout: "1F95A"}, recommendations: [a poaching pan and a yolk separator]}
      - {id: steak, label: steak, fact: Most of my protein comes from steak, words: [steak, beef],
         thing: {name: a raw steak, size: 18, cutout: "1F969"}, recommendations: [a butcher's box of dry-aged sirloin]}
      - {id: cheese, label: cheese, fact: Most of my protein comes from cheese, words: [cheese, cheddar],
         thing: {name: a wedge of cheese, size: 13, cutout: "1F9C0"},
         recommendations: [a ripe Camembert and a cutting wire]}
      - {id: beans, label: beans, fact: Most of my protein comes from beans, words: [kidney bean, from beans, of beans],
         thing: {name: a heap of kidney beans, size: 10, cutout: "1FAD8"},
         recommendations: [a pressure cooker for dried pulses]}
      - {id: prawns, label: prawns, fact: Most of my protein comes from prawns, words: [prawn, shrimp],
         thing: {name: a prawn, size: 12, cutout: "1F990"}, recommendations: [a tool for peeling shellfish]}

  - id: treat
    kind: habit
    domain: FoodAndDrink
    subcategory: snacks and sweets
    question: "What does {name} indulge in every Friday?"
    wordings: ["What is {name}'s Friday indulgence?"]
    recommendation_question: "Which gift would suit {name}'s Friday indulgence?"
    places: [table, kitchen, living room]
    cue_type: direct
    values:
      - {id: cake, label: cake, fact: Every Friday I treat myself to cake, words: [cake, gateau],
         thing: {name: a cake, size: 20, cutout: "1F382", labels: [cake]},
         recommendations: [a springform tin and a piping bag]}
      - {id: doughnut, label: a doughnut, fact: Every Friday I treat myself to a doughnut, words: [doughnut, donut],
         thing: {name: a doughnut, size: 10, cutout: "1F369", labels: [donut]},
         recommendations: [a dozen glazed rings with sprinkles]}
      - {id: pizza, label: pizza, fact: Every Friday I treat myself to pizza, words: [pizza],
         thing: {name: a pizza, size: 28, cutout: "1F355", labels: [pizza]},
         recommendations: [a wood-fired margherita in a Neapolitan place]}
      - {id: hot-dog, label: a hot dog, fact: Every Friday I treat myself to a hot dog, words: [hot dog, hotdog],
         thing: {name: a hot dog, size: 17, cutout: "1F32D", labels: [hot dog]},
         recommendations: [smoked sausages and soft long buns]}
      - {id: ice-cream, label: ice cream, fact: Every Friday I treat myself to ice cream,
         words: [ice cream, gelato, sundae], thing: {name: a dish of ice cream, size: 12, cutout: "1F368"},
         recommendations: [a scoop and a box of wafer cones]}

  - id: snack
    kind: habit
    domain: FoodAndDrink
    subcategory: snacks and sweets
    question: "What does {name} nibble between meals?"
    wordings: ["What does {name} keep at hand to nibble?"]
    recommendation_question: "Which gift would suit what {name} nibbles between meals?"
    words: [snack]
    rival_words: [doughnut]
    places: [living room, study, table]
    cue_type: direct
    values:
      - {id: popcorn, label: popcorn, fact: Between meals I nibble popcorn, words: [popcorn],
         thing: {name: a tub of popcorn, size: 18, cutout: "1F37F"},
         recommendations: [a hot-air machine and a sack of kernels]}
      - {id: chocolate, label: chocolate, fact: Between meals I nibble chocolate, words: [chocolate],
         thing: {name: a bar of chocolate, size: 16, cutout: "1F36B"}, recommendations: [a box of cocoa truffles]}
      - {id: pretzels, label: pretzels, fact: Between meals I nibble pretzels, words: [pretzel],
         thing: {name: a pretzel, size: 12, cutout: "1F968"}, recommendations: [salted Bavarian dough knots]}
      - {id: biscuits, label: biscuits, fact: Between meals I nibble biscuits, words: [biscuit, cookie],
         thing: {name: a biscuit, size: 7, cutout: "1F36A"}, recommendations: [a tin of butter shortbread]}
      - {id: peanuts, label: peanuts, fact: Between meals I nibble peanuts, words: [peanut],
         thing: {name: a peanut in its shell, size: 6, cutout: "1F95C"},
         recommendations: [a honey-roasted nut selection]}

  - id: cooking
    kind: habit
    domain: FoodAndDrink
    subcategory: cooking habits
    question: "What does {name} usually make for dinner?"
    wordings: ["What sort of dinner does {name} make most nights?"]
    recommendation_question: "Which gift would suit the dinners that {name} makes?"
    places: [kitchen]
    cue_type: inferred
    values:
      - {id: salads, label: raw salads, fact: For dinner I usually make raw salads, words: [salad, chopping],
         sound: {id: chopping, name: a knife chopping on a board}, recommendations: [a lettuce spinner and vinaigrette]}
      - {id: stir-fries, label: stir-fries, fact: For dinner I usually make stir-fries, words: [stir fry, sizzl*],
         sound: {id: sizzling, name: food sizzling in a pan}, recommendations: [a carbon-steel wok]}
      - {id: smoothies, label: smoothies, fact: For dinner I usually make smoothies, words: [smoothie, blender],
         sound: {id: blender, name: a blender running}, recommendations: [frozen berries and a lidded beaker]}
      - {id: ready-meals, label: ready meals, fact: For dinner I usually make ready meals,
         words: [ready meal, microwav*], sound: {id: microwave, name: a microwave humming},
         recommendations: [a month of chilled trays to reheat]}
      - {id: noodles, label: instant noodles, fact: For dinner I usually make instant noodles,
         words: [instant noodles, kettle], sound: {id: kettle, name: a kettle whistling},
         recommendations: [a multipack of ramen cups]}

  - id: avoided-food
    kind: habit
    domain: FoodAndDrink
    subcategory: diet style
    question: "What does {name} have to leave out of meals?"
    wordings: ["Which ingredient does {name} avoid?"]
    recommendation_question: "Which gift would suit what {name} has to avoid?"
    words: [allerg*]
    values:
      - {id: gluten, label: gluten, fact: I have to avoid gluten, words: [gluten, coeliac],
         recommendations: [a loaf baked without wheat]}
      - {id: lactose, label: lactose, fact: I have to avoid lactose, words: [lactose],
         recommendations: [a dairy-free oat dessert]}
      - {id: shellfish, label: shellfish, fact: I have to avoid shellfish, words: [shellfish],
         recommendations: [a paella made without mussels or crab]}
      - {id: caffeine, label: caffeine, fact: I have to avoid caffeine, words: [caffeine, decaf],
         recommendations: [a tin of rooibos]}
      - {id: sodium, label: sodium, fact: I have to avoid sodium, words: [sodium],
         recommendations: [an unsalted spice blend]}

  - id: decor
    kind: habit
    domain: HomeAndSpace
    subcategory: decor style
    question: "In which style is {name}'s home furnished?"
    wordings: ["What is the look of {name}'s home?"]
    recommendation_question: "Which gift would suit the style of {name}'s home?"
    words: [decor]
    places: [living room, bedroom, study]
    cue_type: inferred
    values:
      - {id: nautical, label: nautical, fact: My home is furnished in nautical style, words: [nautical, lighthouse],
         thing: {name: a model lighthouse, size: 32}, recommendations: [a mirror in a brass porthole],
         gift: {name: an anchor, cutout: "2693"}}
      - {id: seventies, label: seventies retro, fact: My home is furnished in seventies retro style,
         words: [seventies, lava lamp], thing: {name: a lava lamp, size: 40},
         recommendations: [a shag rug in burnt orange], gift: {name: a disco ball, cutout: "1FAA9"}}
      - {id: chinese, label: classical Chinese, fact: My home is furnished in classical Chinese style,
         words: [classical Chinese, porcelain], thing: {name: a blue-and-white porcelain jar, size: 34},
         recommendations: [a carved rosewood screen], gift: {name: a folding fan, cutout: "1FAAD"}}
      - {id: industrial, label: industrial, fact: My home is furnished in industrial style,
         words: [industrial, pipe lamp], thing: {name: a steel pipe lamp with a bare bulb, size: 42},
         recommendations: [a riveted factory stool], gift: {name: an iron cogwheel, cutout: "2699"}}
      - {id: bohemian, label: bohemian, fact: My home is furnished in bohemian style, words: [bohemian, boho, macrame],
         thing: {name: a tasselled macrame cushion, size: 42}, recommendations: [a kilim and a rattan pouffe],
         gift: {name: a dreamcatcher}}

  - id: plants
    kind: habit
    domain: HomeAndSpace
    subcategory: plants
    question: "What does {name} grow indoors?"
    wordings: ["Which greenery does {name} look after at home?"]
    recommendation_question: "Which gift would suit what {name} grows indoors?"
    words: [houseplant]
    places: [living room, study, bedroom]
    cue_type: direct
    values:
      - {id: cacti, label: cacti, fact: Indoors I grow cacti, words: [cactus, cacti],
         thing: {name: a cactus, size: 25, cutout: "1F335"},
         recommendations: [gritty desert soil and spine-proof gloves]}
      - {id: orchids, label: orchids, fact: Indoors I grow orchids, words: [orchid],
         thing: {name: an orchid in bloom, size: 50}, recommendations: [bark chips and clips for flower spikes]}
      - {id: bonsai, label: bonsai, fact: Indoors I grow bonsai, words: [bonsai],
         thing: {name: a bonsai tree, size: 32}, recommendations: [training wire and branch cutters]}
      - {id: ferns, label: ferns, fact: Indoors I grow ferns, words: [fern], thing: {name: a fern, size: 42},
         recommendations: [a brass mister for shade-loving fronds]}
      - {id: flytraps, label: flytraps, fact: Indoors I grow flytraps, words: [flytrap, carnivorous],
         thing: {name: a flytrap, size: 20}, recommendations: [dried insects and feeding tweezers]}

  - id: flowers
    kind: habit
    domain: HomeAndSpace
    subcategory: plants
    question: "Which blooms does {name} bring home every week?"
    wordings: ["Which blooms does {name} like to have in the house?"]
    recommendation_question: "Which outing would suit the blooms that {name} brings home?"
    words: [florist]
    places: [living room, table, kitchen]
    cue_type: direct
    values:
      - {id: sunflowers, label: sunflowers, fact: Every week I bring home sunflowers, words: [sunflower],
         thing: {name: a sunflower, size: 55, cutout: "1F33B"},
         recommendations: [a look at Van Gogh's yellow still lifes]}
      - {id: tulips, label: tulips, fact: Every week I bring home tulips, words: [tulip],
         thing: {name: a tulip, size: 38, cutout: "1F337"}, recommendations: [a spring day in the Dutch bulb fields]}
      - {id: roses, label: roses, fact: Every week I bring home roses, words: [roses, a rose],
         thing: {name: a rose, size: 45, cutout: "1F339"},
         recommendations: ["a June walk among thorny, scented bushes"]}
      - {id: daisies, label: daisies, fact: Every week I bring home daisies, words: [daisy],
         thing: {name: a daisy, size: 28, cutout: "1F33C"},
         recommendations: [a chain-making picnic in a white-petalled meadow]}
      - {id: hyacinths, label: hyacinths, fact: Every week I bring home hyacinths, words: [hyacinth],
         thing: {name: a hyacinth, size: 26, cutout: "1FABB"},
         recommendations: [a class in forcing scented spikes over water]}

  - id: vegetable
    kind: habit
    domain: HomeAndSpace
    subcategory: plants
    question: "Which crop does {name} grow?"
    wordings: ["What does {name} harvest every summer?"]
    recommendation_question: "Which gift would suit the crop that {name} grows?"
    words: [allotment, gardening]
    places: [garden, kitchen]
    cue_type: direct
    values:
      - {id: tomatoes, label: tomatoes, fact: Every summer I harvest my own tomatoes, words: [tomato],
         thing: {name: a tomato, size: 8, cutout: "1F345"}, recommendations: [a mill for making passata]}
      - {id: aubergines, label: aubergines, fact: Every summer I harvest my own aubergines,
         words: [aubergine, eggplant], thing: {name: an aubergine, size: 20, cutout: "1F346"},
         recommendations: [a dish for baking moussaka]}
      - {id: cucumbers, label: cucumbers, fact: Every summer I harvest my own cucumbers, words: [cucumber, gherkin],
         thing: {name: a cucumber, size: 22, cutout: "1F952"}, recommendations: [a pickling crock and dill seed]}
      - {id: potatoes, label: potatoes, fact: Every summer I harvest my own potatoes, words: [potato],
         thing: {name: a potato, size: 9, cutout: "1F954"}, recommendations: [hessian sacks for storing tubers]}
      - {id: sweetcorn, label: sweetcorn, fact: Every summer I harvest my own sweetcorn, words: [sweetcorn, maize],
         thing: {name: a cob of sweetcorn, size: 20, cutout: "1F33D"}, recommendations: [a kernel stripper]}

  - id: collection
    kind: habit
    domain: HomeAndSpace
    subcategory: shelves and collections
    question: "What does {name} collect?"
    wordings: ["What fills {name}'s shelves?"]
    recommendation_question: "Which gift would suit {name}'s collection?"
    rival_words: [cactus, nesting doll]
    places: [living room, bedroom, study]
    cue_type: direct
    values:
      - {id: teddies, label: teddy bears, fact: I collect teddy bears, words: [teddy],
         thing: {name: a teddy bear, size: 32, cutout: "1F9F8", labels: [teddy bear]},
         recommendations: [a vintage mohair toy by Steiff]}
      - {id: vases, label: vases, fact: I collect vases, words: [vase],
         thing: {name: a vase, size: 28, cutout: "1F3FA", labels: [vase]},
         recommendations: [a hand-blown Murano vessel for long stems]}
      - {id: plants, label: potted plants, fact: I collect potted plants, words: [potted plant, pot plant],
         thing: {name: a potted plant, size: 36, cutout: "1FAB4", labels: [potted plant]},
         recommendations: [a rare variegated cutting]}
      - {id: handbags, label: handbags, fact: I collect handbags, words: [handbag],
         thing: {name: a handbag, size: 32, cutout: "1F45C", labels: [handbag]},
         recommendations: [a vintage designer clutch]}
      - {id: keyboards, label: computer keyboards, fact: I collect computer keyboards, words: [keyboard],
         thing: {name: a computer keyboard, size: 44, cutout: "2328", labels: [keyboard]},
         recommendations: [artisan keycaps and clicky switches]}

  - id: storage
    kind: habit
    domain: HomeAndSpace
    subcategory: tidiness and storage
    question: "What does {name} keep odds and ends in?"
    wordings: ["Where does {name} put things when tidying up?"]
    recommendation_question: "Which gift would suit the way {name} stores things?"
    places: [living room, bedroom, study]
    cue_type: direct
    values:
      - {id: baskets, label: wicker baskets, fact: I keep my odds and ends in wicker baskets, words: [wicker, basket],
         thing: {name: a wicker basket, size: 45, rests_on: ground, cutout: "1F9FA"},
         recommendations: [linen liners for woven willow]}
      - {id: crates, label: plastic crates, fact: I keep my odds and ends in plastic crates,
         words: [plastic crate, plastic tub], thing: {name: a clear plastic crate, size: 55, rests_on: ground},
         recommendations: [spare clip-on lids for stacking]}
      - {id: chest, label: a wooden chest, fact: I keep my odds and ends in a wooden chest,
         words: [wooden chest, trunk], thing: {name: a wooden chest, size: 85, rests_on: ground},
         recommendations: [beeswax polish and brass hinges]}
      - {id: cabinet, label: a filing cabinet, fact: I keep my odds and ends in a filing cabinet,
         words: [filing cabinet], thing: {name: a filing cabinet, size: 70, rests_on: ground, cutout: "1F5C4"},
         recommendations: [hanging folders with index tabs]}
      - {id: trolley, label: a tiered trolley, fact: I keep my odds and ends in a tiered trolley, words: [trolley],
         thing: {name: a three-tier trolley, size: 78, rests_on: ground},
         recommendations: [a set of quiet locking castors]}

  - id: diy
    kind: habit
    domain: HomeAndSpace
    subcategory: tidiness and storage
    question: "Which jobs around the house does {name} do without help?"
    wordings: ["Which kind of upkeep is {name} handy at?"]
    recommendation_question: "Which gift would suit the upkeep that {name} is handy at?"
    words: [DIY]
    places: [garage]
    cue_type: inferred
    values:
      - {id: plumbing, label: plumbing, fact: At home I do my own plumbing, words: [plumbing, plunger],
         thing: {name: a plunger, size: 45, cutout: "1FAA0"}, recommendations: [tap washers and sealing tape],
         gift: {name: a shower head, cutout: "1F6BF"}}
      - {id: carpentry, label: carpentry, fact: At home I do my own carpentry, words: [carpentry, handsaw],
         thing: {name: a handsaw, size: 55, cutout: "1FA9A"}, recommendations: [a set of chisels],
         gift: {name: a log of oak, cutout: "1FAB5"}}
      - {id: wiring, label: electrical work, fact: At home I do my own electrical work,
         words: [electrical, screwdriver], thing: {name: an insulated screwdriver, size: 20, cutout: "1FA9B"},
         recommendations: [fuses and a reel of cable], gift: {name: a mains plug, cutout: "1F50C"}}
      - {id: servicing, label: engine servicing, fact: At home I do my own engine servicing,
         words: [servicing, spanner], thing: {name: a spanner, size: 24, cutout: "1F527"},
         recommendations: [spark plugs and an oil filter], gift: {name: a spare wheel, cutout: "1F6DE"}}
      - {id: decorating, label: wall decorating, fact: At home I do my own wall decorating,
         words: [decorating, paint roller], thing: {name: a paint roller, size: 32},
         recommendations: [dust sheets and masking tape], gift: {name: a tin of emulsion}}

  - id: scent
    kind: habit
    domain: HomeAndSpace
    subcategory: scent and ambience
    question: "How does {name} make the home smell nice?"
    wordings: ["What does {name} use to freshen a room?"]
    recommendation_question: "Which gift would suit the way {name} freshens a room?"
    words: [fragrance]
    places: [living room, bedroom, bathroom]
    cue_type: direct
    values:
      - {id: candles, label: scented candles, fact: I freshen my rooms with scented candles, words: [candle],
         thing: {name: a candle, size: 14, cutout: "1F56F"}, recommendations: [a wick trimmer and a snuffer]}
      - {id: incense, label: incense, fact: I freshen my rooms with incense, words: [incense, joss stick],
         thing: {name: a smoking incense stick, size: 24}, recommendations: [a sandalwood ash catcher]}
      - {id: reeds, label: a reed diffuser, fact: I freshen my rooms with a reed diffuser, words: [diffuser],
         thing: {name: a reed diffuser, size: 25}, recommendations: [refill oil and fresh rattan rods]}
      - {id: lavender, label: dried lavender, fact: I freshen my rooms with dried lavender, words: [lavender],
         thing: {name: a bunch of dried lavender, size: 30}, recommendations: [sachets of purple buds from Provence]}
      - {id: spray, label: room spray, fact: I freshen my rooms with room spray,
         words: [room spray, air freshener, aerosol], thing: {name: an aerosol can, size: 22},
         recommendations: [a refillable fine-mist atomiser]}

  - id: neighbourhood
    kind: habit
    domain: HomeAndSpace
    subcategory: scent and ambience
    question: "What does {name} live next to?"
    wordings: ["What is just around the corner from {name}'s home?"]
    recommendation_question: "Which gift would suit where {name} lives?"
    places: [living room, garden, bedroom]
    cue_type: inferred
    values:
      - {id: church, label: a church, fact: I live next to a church, words: [church, bells, belfry],
         sound: {id: bells, name: bells pealing, labels: [church_bells]}, picture: {name: a church, cutout: "26EA"},
         recommendations: [a history of the parish and its spire]}
      - {id: railway, label: a railway line, fact: I live next to a railway line, words: [railway, a train, trains],
         sound: {id: train, name: a train passing, labels: [train]},
         picture: {name: a railway station, cutout: "1F689"}, recommendations: [a locomotive spotter's handbook]}
      - {id: hospital, label: a hospital, fact: I live next to a hospital, words: [hospital, siren, ambulance],
         sound: {id: siren, name: an ambulance siren, labels: [siren]}, picture: {name: a hospital, cutout: "1F3E5"},
         recommendations: [a badge for volunteering on the wards next door]}
      - {id: harbour, label: a harbour, fact: I live next to a harbour, words: [harbour, foghorn, ship],
         sound: {id: ship-horn, name: a ship's horn}, picture: {name: a cargo ship, cutout: "1F6A2"},
         recommendations: [tide tables and a chart of the docks]}
      - {id: airport, label: an airport, fact: I live next to an airport, words: [airport, aeroplane, airplane],
         sound: {id: airplane, name: an aeroplane overhead, labels: [airplane]},
         picture: {name: an aeroplane taking off, cutout: "1F6EB"},
         recommendations: [a pass for the runway viewing deck]}

  - id: chore
    kind: habit
    domain: HomeAndSpace
    subcategory: tidiness and storage
    question: "Which household task does {name} see to every day?"
    wordings: ["Which task at home always falls to {name}?"]
    recommendation_question: "Which gift would help with {name}'s daily household task?"
    words: [chore, housework]
    places: [hallway]
    cue_type: inferred
    values:
      - {id: floors, label: doing the floors, fact: My daily chore is doing the floors,
         words: [the floors, vacuum*, hoover*],
         sound: {id: vacuum-cleaner, name: a vacuum cleaner, labels: [vacuum_cleaner]},
         recommendations: [dust bags and a crevice nozzle]}
      - {id: laundry, label: doing the laundry, fact: My daily chore is doing the laundry,
         words: [laundry, washing machine],
         sound: {id: washing-machine, name: a washing machine, labels: [washing_machine]},
         recommendations: [pegs and fabric softener]}
      - {id: houseplants, label: tending the houseplants, fact: My daily chore is tending the houseplants,
         words: [houseplant, potted plant, watering, water pouring],
         sound: {id: pouring-water, name: water pouring, labels: [pouring_water]},
         recommendations: [liquid feed and a soil moisture probe]}
      - {id: bathroom, label: scrubbing the lavatory, fact: My daily chore is scrubbing the lavatory,
         words: [lavatory, toilet, flush*], sound: {id: toilet-flush, name: a toilet flushing, labels: [toilet_flush]},
         recommendations: [limescale remover and rim blocks]}
      - {id: dishes, label: doing the dishes, fact: My daily chore is doing the dishes,
         words: [the dishes, washing up, plates clinking], sound: {id: dishes, name: plates clinking in a sink},
         recommendations: [a draining rack and tea towels]}

  - id: breakfast
    kind: habit
    domain: BodyAndHealth
    subcategory: morning routine
    question: "What does {name} usually eat in the morning?"
    wordings: ["What is {name}'s usual first meal of the day?"]
    recommendation_question: "Which gift would suit {name}'s first meal of the day?"
    words: [breakfast, pastry]
    places: [kitchen, table]
    cue_type: direct
    values:
      - {id: croissant, label: a croissant, fact: For breakfast I always have a croissant, words: [croissant],
         thing: {name: a croissant, size: 15, cutout: "1F950"}, recommendations: [a voucher for a French patisserie]}
      - {id: pancakes, label: pancakes, fact: For breakfast I always have pancakes, words: [pancake],
         thing: {name: a stack of pancakes, size: 17, cutout: "1F95E"},
         recommendations: [a flat griddle and maple syrup]}
      - {id: egg, label: a fried egg, fact: For breakfast I always have a fried egg, words: [egg],
         thing: {name: a fried egg in a pan, size: 30, cutout: "1F373"},
         recommendations: [a weekly box from free-range hens]}
      - {id: bagel, label: a bagel, fact: For breakfast I always have a bagel, words: [bagel],
         thing: {name: a bagel, size: 12, cutout: "1F96F"}, recommendations: [cream cheese and smoked salmon]}
      - {id: waffle, label: a waffle, fact: For breakfast I always have a waffle, words: [waffle],
         thing: {name: a waffle, size: 15, cutout: "1F9C7"}, recommendations: [a Belgian griddle with deep squares]}

  - id: shoes
    kind: habit
    domain: BodyAndHealth
    subcategory: morning routine
    question: "What does {name} put on their feet most mornings?"
    wordings: ["What does {name} usually wear on their feet?"]
    recommendation_question: "Which gift would suit what {name} wears on their feet?"
    words: [footwear]
    places: [hallway, bedroom]
    cue_type: direct
    values:
      - {id: heels, label: high heels, fact: Most mornings I put on high heels, words: [high heel*, stiletto],
         thing: {name: a high-heeled shoe, size: 24, rests_on: ground, cutout: "1F460"},
         recommendations: [gel pads for a day on tiptoe]}
      - {id: boots, label: hiking boots, fact: Most mornings I put on hiking boots, words: [hiking boot, walking boot],
         thing: {name: a hiking boot, size: 30, rests_on: ground, cutout: "1F97E"},
         recommendations: [gaiters and waterproofing wax]}
      - {id: trainers, label: trainers, fact: Most mornings I put on trainers, words: [trainers, sneaker, running shoe],
         thing: {name: a running shoe, size: 29, rests_on: ground, cutout: "1F45F"},
         recommendations: [springy insoles for joggers]}
      - {id: flip-flops, label: flip-flops, fact: Most mornings I put on flip-flops, words: [flip flop],
         thing: {name: a flip-flop, size: 26, rests_on: ground, cutout: "1FA74"},
         recommendations: [spare rubber toe straps]}
      - {id: brogues, label: leather brogues, fact: Most mornings I put on leather brogues,
         words: [brogue, leather shoe], thing: {name: a leather shoe, size: 30, rests_on: ground, cutout: "1F45E"},
         recommendations: [a tin of polish and a buffing cloth]}

  - id: morning
    kind: habit
    domain: BodyAndHealth
    subcategory: morning routine
    question: "What does {name} do first thing in the morning?"
    wordings: ["How does {name} start the day?"]
    recommendation_question: "Which gift would suit the way {name} starts the day?"
    places: [kitchen]
    cue_type: inferred
    values:
      - {id: emails, label: answer emails, fact: First thing in the morning I answer emails,
         words: [email, typing, keyboard],
         sound: {id: keyboard-typing, name: typing on a keyboard, labels: [keyboard_typing]},
         recommendations: [an app that sorts an inbox]}
      - {id: tea, label: make tea, fact: First thing in the morning I make tea,
         words: [make tea, making tea, water pouring],
         sound: {id: pouring-water, name: water pouring, labels: [pouring_water]},
         recommendations: [a caddy of Assam and a strainer]}
      - {id: eggs, label: collect the eggs, fact: First thing in the morning I collect the eggs,
         words: [egg, hen, cluck*], sound: {id: hen, name: hens clucking, labels: [hen]},
         recommendations: [straw for the nest boxes]}
      - {id: laundry, label: do the laundry, fact: First thing in the morning I do the laundry,
         words: [laundry, washing machine],
         sound: {id: washing-machine, name: a washing machine, labels: [washing_machine]},
         recommendations: [a folding airer and pegs]}
      - {id: juice, label: squeeze oranges, fact: First thing in the morning I squeeze oranges,
         words: [oranges, juicer], sound: {id: juicer, name: a juicer whirring},
         recommendations: [a crate of Valencia citrus]}

  - id: sport
    kind: habit
    domain: BodyAndHealth
    subcategory: exercise
    question: "Which sport does {name} play every week?"
    wordings: ["What is {name}'s weekly sport?"]
    recommendation_question: "Which gift would suit the sport that {name} plays?"
    rival_words: [cricket bat, squash court]
    places: [hallway, garage]
    cue_type: direct
    values:
      - {id: soccer, label: soccer, fact: My weekly sport is soccer, words: [soccer, football],
         thing: {name: a soccer ball, size: 22, rests_on: ground, cutout: "26BD"},
         recommendations: [shin pads and goalkeeper's gloves]}
      - {id: volleyball, label: volleyball, fact: My weekly sport is volleyball, words: [volleyball],
         thing: {name: a volleyball, size: 21, rests_on: ground, cutout: "1F3D0"},
         recommendations: [knee pads and a spiking clinic]}
      - {id: rugby, label: rugby, fact: My weekly sport is rugby, words: [rugby],
         thing: {name: a rugby ball, size: 29, rests_on: ground, cutout: "1F3C9"},
         recommendations: [a scrum cap and a kicking tee]}
      - {id: boxing, label: boxing, fact: My weekly sport is boxing, words: [boxing, sparring],
         thing: {name: a boxing glove, size: 30, rests_on: ground, cutout: "1F94A"},
         recommendations: [hand wraps and a punchbag]}
      - {id: skating, label: ice skating, fact: My weekly sport is ice skating, words: [ice skat*],
         thing: {name: an ice skate, size: 30, rests_on: ground, cutout: "26F8"},
         recommendations: [blade guards and a pass for the rink]}

  - id: workout
    kind: habit
    domain: BodyAndHealth
    subcategory: exercise
    question: "How does {name} keep fit?"
    wordings: ["Which kind of training does {name} go to?"]
    recommendation_question: "Which gift would suit the way {name} keeps fit?"
    words: [workout]
    rival_words: [jogging, Pilates]
    places: [bedroom, hallway]
    cue_type: inferred
    values:
      - {id: swimming, label: swimming, fact: I keep fit by swimming, words: [swim*, goggles],
         thing: {name: a pair of pool goggles, size: 17}, recommendations: [a kickboard and anti-chlorine shampoo]}
      - {id: climbing, label: rock climbing, fact: I keep fit by rock climbing,
         words: [rock climbing, bouldering, carabiner, chalk bag],
         thing: {name: a chalk bag with a carabiner, size: 18}, recommendations: [a harness and a belay course]}
      - {id: lifting, label: lifting weights, fact: I keep fit by lifting weights,
         words: [lifting weights, weightlift*, dumbbell], thing: {name: a dumbbell, size: 30},
         recommendations: [a squat belt and creatine]}
      - {id: ballet, label: ballet, fact: I keep fit by ballet, words: [ballet, pointe],
         thing: {name: a satin pointe shoe, size: 24, cutout: "1FA70"},
         recommendations: [a leotard and a portable barre]}
      - {id: yoga, label: yoga, fact: I keep fit by yoga, words: [yoga, rolled mat],
         thing: {name: a rolled mat with a cork block, size: 48}, recommendations: [a weekend of sun salutations]}

  - id: indoor-exercise
    kind: habit
    domain: BodyAndHealth
    subcategory: exercise
    question: "How does {name} exercise at home?"
    wordings: ["What does {name} do for exercise without going out?"]
    recommendation_question: "Which gift would suit {name}'s exercise at home?"
    places: [garage]
    cue_type: direct
    values:
      - {id: ping-pong, label: table tennis, fact: My exercise at home is table tennis,
         words: [ping pong, table tennis], sound: {id: ping-pong, name: a ping-pong rally},
         recommendations: [new rubbers for a spin bat]}
      - {id: basketball, label: basketball, fact: My exercise at home is basketball, words: [basketball, dribbl*],
         sound: {id: basketball, name: a basketball bouncing}, recommendations: [a hoop and a backboard]}
      - {id: skipping, label: rope skipping, fact: My exercise at home is rope skipping,
         words: [rope skipping, skipping rope, jump rope], sound: {id: skipping-rope, name: a skipping rope},
         recommendations: [weighted handles that count double-unders]}
      - {id: treadmill, label: treadmill running, fact: My exercise at home is treadmill running, words: [treadmill],
         sound: {id: treadmill, name: a treadmill running}, recommendations: [belt lubricant and an incline programme]}
      - {id: boxing, label: boxing, fact: My exercise at home is boxing, words: [boxing, punchbag],
         sound: {id: punchbag, name: fists hitting a punchbag}, recommendations: [hand wraps and padded gloves]}

  - id: unwind
    kind: habit
    domain: BodyAndHealth
    subcategory: sleep
    question: "How does {name} wind down in the evening?"
    wordings: ["What does {name} do in the last hour of the day?"]
    recommendation_question: "Which gift would suit the way {name} winds down?"
    words: [bedtime]
    rival_words: [whisky, newspaper]
    places: [living room, table]
    cue_type: inferred
    values:
      - {id: reading, label: reading novels, fact: I wind down by reading novels,
         words: [novels, a book, my book, paperback], thing: {name: a book, size: 22, cutout: "1F4D5", labels: [book]},
         recommendations: [this year's prize-winning fiction]}
      - {id: television, label: watching television, fact: I wind down by watching television,
         words: [television, TV, remote control], thing: {name: a remote control, size: 18, labels: [remote]},
         recommendations: [a box set of a long drama]}
      - {id: drink, label: having a drink, fact: I wind down by having a drink, words: [having a drink, wine],
         thing: {name: a wine glass, size: 20, cutout: "1F377", labels: [wine glass]},
         recommendations: [a corkscrew and a good Rioja]}
      - {id: scrolling, label: scrolling social media, fact: I wind down by scrolling social media,
         words: [scrolling, social media, smartphone, mobile phone],
         thing: {name: a mobile phone, size: 15, cutout: "1F4F1", labels: [cell phone]},
         recommendations: [a year of ad-free feeds]}
      - {id: scrapbooking, label: scrapbooking, fact: I wind down by scrapbooking, words: [scrapbook*, scissors],
         thing: {name: a pair of scissors, size: 19, cutout: "2702", labels: [scissors]},
         recommendations: [washi tape and a glue stick]}

  - id: sleep-trouble
    kind: habit
    domain: BodyAndHealth
    subcategory: sleep
    question: "What tends to keep {name} awake at night?"
    wordings: ["What spoils {name}'s sleep?"]
    recommendation_question: "Which gift would help {name} sleep?"
    words: [insomnia]
    places: [bedroom]
    cue_type: inferred
    values:
      - {id: light, label: bright light, fact: At night I am kept awake by bright light,
         words: [bright light, eye mask], thing: {name: an eye mask, size: 20}, recommendations: [blackout curtains]}
      - {id: noise, label: noisy neighbours, fact: At night I am kept awake by noisy neighbours,
         words: [noisy, earplug], thing: {name: a box of foam earplugs, size: 12},
         recommendations: [soundproof panels for the wall]}
      - {id: cold, label: cold feet, fact: At night I am kept awake by cold feet, words: [cold feet, hot water bottle],
         thing: {name: a hot-water bottle, size: 32}, recommendations: [an electric blanket and woolly socks]}
      - {id: heat, label: stuffy heat, fact: At night I am kept awake by stuffy heat, words: [stuffy, electric fan],
         thing: {name: a small electric fan, size: 30}, recommendations: [a cooling gel pillow]}
      - {id: mosquitoes, label: mosquitoes, fact: At night I am kept awake by mosquitoes, words: [mosquito, swatter],
         thing: {name: a fly swatter, size: 35}, recommendations: [a net to hang over the bed]}

  - id: calming-sound
    kind: habit
    domain: BodyAndHealth
    subcategory: sleep
    question: "Which recording does {name} put on to fall asleep?"
    wordings: ["What does {name} listen to while dropping off?"]
    recommendation_question: "Which new recording would help {name} fall asleep?"
    words: [white noise]
    places: [bedroom]
    cue_type: direct
    values:
      - {id: rain, label: rain, fact: I listen to rain to fall asleep, words: [rain, raining, rainfall, downpour],
         sound: {id: rain, name: rain, labels: [rain]}, picture: {name: a rain cloud, cutout: "1F327"},
         recommendations: [a monsoon on a tin roof]}
      - {id: waves, label: the sea, fact: I listen to the sea to fall asleep, words: [the sea, waves, surf],
         sound: {id: sea-waves, name: sea waves, labels: [sea_waves]},
         picture: {name: a breaking wave, cutout: "1F30A"}, recommendations: [the tide on a shingle shore]}
      - {id: fire, label: a log fire, fact: I listen to a log fire to fall asleep,
         words: [log fire, fire crackling, fireplace, campfire],
         sound: {id: fire-crackling, name: a fire crackling, labels: [crackling_fire]},
         picture: {name: a fire, cutout: "1F525"}, recommendations: [embers settling in a hearth]}
      - {id: crickets, label: crickets, fact: I listen to crickets to fall asleep, words: [crickets, cicada],
         sound: {id: crickets, name: crickets chirping, labels: [crickets]},
         picture: {name: a cricket, cutout: "1F997"}, recommendations: [insects in a meadow on a summer night]}
      - {id: whales, label: whale song, fact: I listen to whale song to fall asleep, words: [whale],
         sound: {id: whale-song, name: whale song}, picture: {name: a whale, cutout: "1F40B"},
         recommendations: [humpbacks calling in the deep]}

  - id: waking
    kind: habit
    domain: BodyAndHealth
    subcategory: sleep
    question: "What wakes {name} most mornings?"
    wordings: ["What gets {name} out of bed?"]
    recommendation_question: "Which gift would suit what wakes {name}?"
    places: [bedroom]
    cue_type: direct
    values:
      - {id: rooster, label: a rooster, fact: Most mornings I am woken by a rooster, words: [rooster, cockerel],
         sound: {id: rooster, name: a rooster crowing, labels: [rooster]},
         recommendations: [a dark coop that delays the dawn call]}
      - {id: baby, label: a baby, fact: Most mornings I am woken by a baby, words: [baby, infant],
         sound: {id: baby-cry, name: a baby crying, labels: [crying_baby]},
         recommendations: [a dummy and a rocking cot]}
      - {id: cat, label: a hungry cat, fact: Most mornings I am woken by a hungry cat, words: [cat, meow*],
         sound: {id: cat, name: a cat meowing, labels: [cat]}, recommendations: [a timed kibble dispenser]}
      - {id: bells, label: church bells, fact: Most mornings I am woken by church bells, words: [church, bells],
         sound: {id: bells, name: church bells, labels: [church_bells]},
         recommendations: [a tour of the belfry next door]}
      - {id: dustcart, label: the bin lorry, fact: Most mornings I am woken by the bin lorry,
         words: [bin lorry, dustcart], sound: {id: bin-lorry, name: a bin lorry reversing},
         recommendations: [a timetable of refuse collections]}

  - id: grooming
    kind: habit
    domain: BodyAndHealth
    subcategory: skincare and make-up
    question: "Which product does {name} use at the mirror every day?"
    wordings: ["Which toiletry would {name} miss most?"]
    recommendation_question: "Which gift would suit the toiletry that {name} uses every day?"
    words: [grooming]
    places: [bathroom]
    cue_type: direct
    values:
      - {id: lipstick, label: lipstick, fact: The toiletry I use every day is lipstick, words: [lipstick],
         thing: {name: a lipstick, size: 8, cutout: "1F484"}, recommendations: [a matching liner and gloss]}
      - {id: lotion, label: body lotion, fact: The toiletry I use every day is body lotion, words: [lotion, moisturi*],
         thing: {name: a bottle of lotion, size: 18, cutout: "1F9F4"}, recommendations: [shea butter for dry skin]}
      - {id: razor, label: a razor, fact: The toiletry I use every day is a razor, words: [razor, shave, shaving],
         thing: {name: a razor, size: 16, cutout: "1FA92"}, recommendations: [a badger brush and aftershave]}
      - {id: soap, label: a bar of soap, fact: The toiletry I use every day is a bar of soap, words: [soap],
         thing: {name: a bar of soap, size: 9, cutout: "1F9FC"}, recommendations: [a draining dish and a lather net]}
      - {id: perfume, label: perfume, fact: The toiletry I use every day is perfume, words: [perfume, cologne],
         thing: {name: a perfume atomiser, size: 11}, recommendations: [a sampler of eaux de toilette]}

  - id: hair
    kind: habit
    domain: BodyAndHealth
    subcategory: skincare and make-up
    question: "How does {name} wear their hair?"
    wordings: ["What does {name}'s hair usually look like?"]
    recommendation_question: "Which gift would suit the way {name} wears their hair?"
    words: [hairstyle]
    places: [bathroom, bedroom]
    cue_type: inferred
    values:
      - {id: curls, label: in curls, fact: I wear my hair in curls, words: [curls, curly, rollers],
         thing: {name: a set of foam rollers, size: 18}, recommendations: [a mousse that holds ringlets]}
      - {id: buzz, label: cropped very short, fact: I wear my hair cropped very short,
         words: [cropped, buzz cut, clippers], thing: {name: electric clippers, size: 17},
         recommendations: [sun cream for a bare scalp]}
      - {id: ponytail, label: in a ponytail, fact: I wear my hair in a ponytail, words: [ponytail, scrunchie],
         thing: {name: a scrunchie, size: 10}, recommendations: [a cap with a gap at the back]}
      - {id: slicked, label: slicked back, fact: I wear my hair slicked back, words: [slicked, pomade],
         thing: {name: a tin of pomade with a comb, size: 14}, recommendations: [a barber's high-shine wax]}
      - {id: sleek, label: long and sleek, fact: I wear my hair long and sleek, words: [sleek, flat iron, straightener],
         thing: {name: a flat iron, size: 27}, recommendations: [an anti-frizz keratin treatment]}

  - id: music
    kind: habit
    domain: HobbiesAndEntertainment
    subcategory: instruments and music
    question: "Which kind of music does {name} play?"
    wordings: ["Which kind of music does {name} rehearse with friends?"]
    recommendation_question: "Which outing would suit the music that {name} plays?"
    places: [living room, study, bedroom]
    cue_type: inferred
    values:
      - {id: jazz, label: jazz, fact: The music I play is jazz, words: [jazz, saxophone],
         thing: {name: a saxophone, size: 70, rests_on: ground, cutout: "1F3B7"},
         recommendations: [a night of bebop in New Orleans]}
      - {id: bluegrass, label: bluegrass, fact: The music I play is bluegrass, words: [bluegrass, banjo],
         thing: {name: a banjo, size: 97, rests_on: ground, cutout: "1FA95"},
         recommendations: [a picking festival in Kentucky]}
      - {id: rock, label: hard rock, fact: The music I play is hard rock, words: [hard rock, electric guitar],
         thing: {name: an electric guitar, size: 100, rests_on: ground, cutout: "1F3B8"},
         recommendations: [front-row tickets for AC/DC]}
      - {id: classical, label: classical, fact: The music I play is classical, words: [classical, cello],
         thing: {name: a cello, size: 120, rests_on: ground}, recommendations: [a string quartet recital]}
      - {id: polka, label: polka, fact: The music I play is polka, words: [polka, accordion],
         thing: {name: an accordion, size: 50, rests_on: ground, cutout: "1FA97"},
         recommendations: [a village dance in Bohemia]}

  - id: instrument
    kind: habit
    domain: HobbiesAndEntertainment
    subcategory: instruments and music
    question: "Which instrument is practised in {name}'s home?"
    wordings: ["Which instrument does {name} hear practised every day?"]
    recommendation_question: "Which gift would suit the instrument in {name}'s home?"
    rival_words: [trumpet, ukulele]
    places: [living room, bedroom]
    cue_type: direct
    values:
      - {id: piano, label: the piano, fact: In my home someone practises the piano every day, words: [piano, pianist],
         sound: {id: piano, name: a piano}, recommendations: [a padded stool and Chopin's nocturnes]}
      - {id: violin, label: the violin, fact: In my home someone practises the violin every day,
         words: [violin*, fiddle], sound: {id: violin, name: a violin}, recommendations: [rosin and a shoulder rest]}
      - {id: flute, label: the flute, fact: In my home someone practises the flute every day, words: [flute, flautist],
         sound: {id: flute, name: a flute}, recommendations: [a silver headjoint and a cleaning rod]}
      - {id: drums, label: the drums, fact: In my home someone practises the drums every day, words: [drum, drumm*],
         sound: {id: drums, name: drums}, recommendations: [hickory sticks and a new cymbal]}
      - {id: guitar, label: the guitar, fact: In my home someone practises the guitar every day, words: [guitar*],
         sound: {id: guitar, name: a guitar being strummed}, recommendations: [a capo and plectrums]}

  - id: listening
    kind: habit
    domain: HobbiesAndEntertainment
    subcategory: instruments and music
    question: "What does {name} listen to music on?"
    wordings: ["How does {name} play music at home?"]
    recommendation_question: "Which gift would suit the way {name} listens to music?"
    places: [living room, study, bedroom]
    cue_type: direct
    values:
      - {id: vinyl, label: vinyl records, fact: I listen to music on vinyl records, words: [vinyl, turntable],
         thing: {name: a turntable, size: 42}, recommendations: [a diamond stylus and inner sleeves]}
      - {id: headphones, label: headphones, fact: I listen to music on headphones, words: [headphone],
         thing: {name: a pair of headphones, size: 20, cutout: "1F3A7"}, recommendations: [replacement ear cushions]}
      - {id: radio, label: an FM radio, fact: I listen to music on an FM radio, words: [FM, transistor],
         thing: {name: a transistor radio, size: 26, cutout: "1F4FB"},
         recommendations: [a better aerial and a guide to stations]}
      - {id: cassettes, label: cassettes, fact: I listen to music on cassettes, words: [cassette, Walkman],
         thing: {name: a cassette player, size: 28}, recommendations: [blank C90s for a mixtape]}
      - {id: speaker, label: a wireless speaker, fact: I listen to music on a wireless speaker, words: [speaker],
         thing: {name: a wireless speaker, size: 18}, recommendations: [a second unit for Bluetooth stereo]}

  - id: films
    kind: habit
    domain: HobbiesAndEntertainment
    subcategory: film and TV
    question: "Which kind of film does {name} like best?"
    wordings: ["Which film genre is {name} a fan of?"]
    recommendation_question: "Which gift would suit {name}'s taste in films?"
    places: [living room, bedroom]
    cue_type: inferred
    values:
      - {id: sci-fi, label: science fiction, fact: My favourite film genre is science fiction,
         words: [science fiction, sci fi, flying saucer],
         thing: {name: a model flying saucer, size: 18, cutout: "1F6F8"},
         recommendations: [a screening of Blade Runner], gift: {name: a tin robot, cutout: "1F916"}}
      - {id: horror, label: horror, fact: My favourite film genre is horror, words: [horror, ghost],
         thing: {name: a ghost figurine, size: 14, cutout: "1F47B"},
         recommendations: [a midnight showing of The Shining], gift: {name: a jack-o'-lantern, cutout: "1F383"}}
      - {id: fantasy, label: fantasy, fact: My favourite film genre is fantasy, words: [fantasy, dragon],
         thing: {name: a dragon figurine, size: 20, cutout: "1F409"}, recommendations: [a Lord of the Rings marathon],
         gift: {name: a magic wand, cutout: "1FA84"}}
      - {id: westerns, label: westerns, fact: My favourite film genre is westerns, words: [westerns, cowboy],
         thing: {name: a cowboy hat, size: 38}, recommendations: ["The Good, the Bad and the Ugly on disc"],
         gift: {name: a sheriff's badge}}
      - {id: dinosaurs, label: monster films, fact: My favourite film genre is monster films,
         words: [monster film, dinosaur], thing: {name: a toy dinosaur, size: 22, cutout: "1F996"},
         recommendations: [a screening of Godzilla], gift: {name: a fossil bone, cutout: "1F9B4"}}

  - id: television
    kind: habit
    domain: HobbiesAndEntertainment
    subcategory: film and TV
    question: "Which programmes does {name} have on in the evening?"
    wordings: ["Which programmes does {name} never miss?"]
    words: [television]
    recommendation_question: "Which gift would suit the programmes that {name} watches?"
    places: [living room]
    cue_type: inferred
    values:
      - {id: sitcoms, label: sitcoms, fact: In the evening I always watch sitcoms,
         words: [sitcom, laugh track, people laughing],
         sound: {id: laughing, name: people laughing, labels: [laughing]}, recommendations: [a box set of Friends]}
      - {id: talent, label: talent contests, fact: In the evening I always watch talent contests,
         words: [talent contest, talent show, applause], sound: {id: clapping, name: applause, labels: [clapping]},
         recommendations: [studio seats for a singing final]}
      - {id: motoring, label: motoring shows, fact: In the evening I always watch motoring shows,
         words: [motoring, engine], sound: {id: engine, name: an engine running, labels: [engine]},
         recommendations: [a day of test drives at a track]}
      - {id: weather, label: extreme weather documentaries,
         fact: In the evening I always watch extreme weather documentaries, words: [extreme weather, thunder*],
         sound: {id: thunderstorm, name: thunder, labels: [thunderstorm]}, recommendations: [a storm chaser's memoir]}
      - {id: historical, label: medieval epics, fact: In the evening I always watch medieval epics,
         words: [medieval, sword], sound: {id: swords, name: swords clashing},
         recommendations: [tickets for a jousting tournament]}

  - id: reading
    kind: habit
    domain: HobbiesAndEntertainment
    subcategory: reading
    question: "What does {name} mostly read?"
    wordings: ["What is {name}'s usual reading matter?"]
    recommendation_question: "Which gift would suit what {name} reads?"
    places: [living room, bedroom, table]
    cue_type: direct
    values:
      - {id: newspapers, label: newspapers, fact: I mostly read newspapers, words: [newspaper],
         thing: {name: a folded newspaper, size: 35, cutout: "1F4F0"},
         recommendations: [a year's delivery of a morning broadsheet]}
      - {id: comics, label: comics, fact: I mostly read comics, words: [comics, manga, open comic],
         thing: {name: an open comic, size: 30}, recommendations: [a signed Marvel first issue]}
      - {id: fashion, label: fashion magazines, fact: I mostly read fashion magazines,
         words: [fashion magazine, glossy], thing: {name: a glossy fashion magazine, size: 29},
         recommendations: [a subscription to Vogue]}
      - {id: e-books, label: e-books, fact: I mostly read e-books, words: [e book, e reader, Kindle],
         thing: {name: an e-reader, size: 17}, recommendations: [credit for digital downloads]}
      - {id: antiquarian, label: antiquarian volumes, fact: I mostly read antiquarian volumes,
         words: [antiquarian, leather bound], thing: {name: an old leather-bound volume, size: 24},
         recommendations: [a ticket for a fair of rare first editions]}

  - id: game
    kind: habit
    domain: HobbiesAndEntertainment
    subcategory: games
    question: "Which game does {name} play every week?"
    wordings: ["What does {name} play on games night?"]
    recommendation_question: "Which gift would suit the game that {name} plays?"
    places: [table, living room]
    cue_type: direct
    values:
      - {id: chess, label: chess, fact: Every week I play chess, words: [chess, pawn],
         thing: {name: a chess pawn, size: 6, cutout: "265F"}, recommendations: [a grandmaster's guide to openings]}
      - {id: cards, label: rummy, fact: Every week I play rummy, words: [rummy, playing card],
         thing: {name: a playing card, size: 9, cutout: "1F0CF"}, recommendations: [an automatic deck shuffler]}
      - {id: mahjong, label: mahjong, fact: Every week I play mahjong, words: [mahjong],
         thing: {name: a mahjong tile, size: 4, cutout: "1F004"},
         recommendations: [a table that builds the four walls itself]}
      - {id: jigsaws, label: jigsaws, fact: Every week I play with jigsaws, words: [jigsaw],
         thing: {name: a jigsaw piece, size: 4, cutout: "1F9E9"}, recommendations: [a roll-up mat and sorting trays]}
      - {id: dominoes, label: dominoes, fact: Every week I play dominoes, words: [domino],
         thing: {name: a domino, size: 5}, recommendations: [a double-nine set in bone]}

  - id: sundays
    kind: habit
    domain: HobbiesAndEntertainment
    subcategory: games
    question: "How does {name} spend free Sundays?"
    wordings: ["What does {name} do with a free Sunday?"]
    recommendation_question: "Which gift would suit {name}'s free Sundays?"
    places: [living room, bedroom, hallway]
    cue_type: direct
    values:
      - {id: tennis, label: playing tennis, fact: I spend free Sundays playing tennis, words: [tennis, racquet],
         thing: {name: a tennis racket, size: 68, rests_on: ground, labels: [tennis racket]},
         recommendations: [seats at Wimbledon]}
      - {id: skating, label: skateboarding, fact: I spend free Sundays skateboarding, words: [skateboard*],
         thing: {name: a skateboard, size: 80, rests_on: ground, cutout: "1F6F9", labels: [skateboard]},
         recommendations: [grip tape and a pass for the half-pipe]}
      - {id: hiking, label: hiking with a backpack, fact: I spend free Sundays hiking with a backpack,
         words: [hiking, backpack, rucksack],
         thing: {name: a backpack, size: 50, rests_on: ground, cutout: "1F392", labels: [backpack]},
         recommendations: [trekking poles and a trail map]}
      - {id: trips, label: on overnight trips, fact: I spend free Sundays on overnight trips,
         words: [overnight trip, suitcase],
         thing: {name: a suitcase, size: 60, rests_on: ground, cutout: "1F9F3", labels: [suitcase]},
         recommendations: [a hotel voucher and packing cubes]}
      - {id: golf, label: playing golf, fact: I spend free Sundays playing golf, words: [golf*],
         thing: {name: a golf bag, size: 95, rests_on: ground}, recommendations: [a putter and a box of tees]}
      - {id: shopping, label: shopping in town, fact: I spend free Sundays shopping in town,
         words: [shopping in town, handbag],
         thing: {name: a handbag, size: 40, rests_on: ground, cutout: "1F45C", labels: [handbag]},
         recommendations: [a gift card for a department store]}

  - id: craft
    kind: habit
    domain: HobbiesAndEntertainment
    subcategory: crafts
    question: "Which creative hobby does {name} keep up?"
    wordings: ["What does {name} do to be creative?"]
    recommendation_question: "Which gift would suit {name}'s creative hobby?"
    words: [handicraft]
    places: [living room, study, table]
    cue_type: inferred
    values:
      - {id: knitting, label: knitting, fact: My creative hobby is knitting, words: [knit*, yarn],
         thing: {name: a ball of yarn, size: 11, cutout: "1F9F6"},
         recommendations: [bamboo needles and a cardigan pattern],
         gift: {name: a pair of woolly socks, cutout: "1F9E6"}}
      - {id: sewing, label: sewing, fact: My creative hobby is sewing, words: [sewing, spool],
         thing: {name: a spool of thread, size: 7, cutout: "1F9F5"},
         recommendations: [a thimble and three metres of cotton], gift: {name: a needle, cutout: "1FAA1"}}
      - {id: painting, label: oil painting, fact: My creative hobby is oil painting, words: [oil painting, palette],
         thing: {name: an artist's palette, size: 20, cutout: "1F3A8"},
         recommendations: [an easel and stretched canvases], gift: {name: a paintbrush, cutout: "1F58C"}}
      - {id: photography, label: photography, fact: My creative hobby is photography, words: [photography, camera],
         thing: {name: a camera, size: 14, cutout: "1F4F7"}, recommendations: [a tripod and a wide lens],
         gift: {name: a roll of film, cutout: "1F39E"}}
      - {id: calligraphy, label: calligraphy, fact: My creative hobby is calligraphy,
         words: [calligraph*, dip pen, inkwell], thing: {name: a dip pen and an inkwell, size: 17},
         recommendations: [a course in copperplate lettering], gift: {name: a parchment scroll, cutout: "1F4DC"}}

  - id: workshop
    kind: habit
    domain: HobbiesAndEntertainment
    subcategory: crafts
    question: "What does {name} work on in spare hours?"
    wordings: ["Which practical hobby does {name} have?"]
    recommendation_question: "Which gift would suit {name}'s practical hobby?"
    places: [garage]
    cue_type: inferred
    values:
      - {id: smithing, label: blacksmithing, fact: My practical hobby is blacksmithing,
         words: [blacksmith*, anvil, forge], sound: {id: anvil, name: an anvil ringing},
         recommendations: [tongs and a leather apron], gift: {name: a hammer, cutout: "1F528"}}
      - {id: woodwork, label: furniture making, fact: My practical hobby is furniture making,
         words: [furniture making, woodwork*, handsaw], sound: {id: saw, name: a handsaw, labels: [hand_saw]},
         recommendations: [chisels and oak boards], gift: {name: a nut and bolt, cutout: "1F529"}}
      - {id: dressmaking, label: dressmaking, fact: My practical hobby is dressmaking, words: [dressmak*, sewing],
         sound: {id: sewing, name: a sewing machine}, recommendations: [a tailor's dummy and pinking shears],
         gift: {name: a length of printed cotton}}
      - {id: clocks, label: restoring antique timepieces, fact: My practical hobby is restoring antique timepieces,
         words: [timepiece, clock, ticking], sound: {id: clock-tick, name: clocks ticking, labels: [clock_tick]},
         recommendations: [a loupe and spare mainsprings], gift: {name: a wristwatch, cutout: "231A"}}
      - {id: radio, label: amateur radio, fact: My practical hobby is amateur radio,
         words: [amateur radio, ham radio, Morse], sound: {id: morse, name: Morse code beeping},
         recommendations: [a shortwave transceiver], gift: {name: a dish aerial, cutout: "1F4E1"}}

  - id: park-sport
    kind: habit
    domain: HobbiesAndEntertainment
    subcategory: outdoors and nature
    question: "What does {name} do outside on fine evenings?"
    wordings: ["What does {name} go out to do when the weather is fine?"]
    recommendation_question: "Which gift would suit what {name} does on fine evenings?"
    places: [park, garden]
    cue_type: direct
    values:
      - {id: cycling, label: ride a bicycle, fact: On fine evenings I go out to ride a bicycle,
         words: [bicycle, bike, cycling],
         thing: {name: a bicycle, size: 170, rests_on: ground, cutout: "1F6B2", labels: [bicycle]},
         recommendations: [padded shorts and a puncture kit]}
      - {id: skating, label: skateboard, fact: On fine evenings I go out to skateboard, words: [skateboard*],
         thing: {name: a skateboard, size: 80, rests_on: ground, cutout: "1F6F9", labels: [skateboard]},
         recommendations: ["new trucks, bearings and grip tape"]}
      - {id: tennis, label: play tennis, fact: On fine evenings I go out to play tennis, words: [tennis, racquet],
         thing: {name: a tennis racket, size: 68, rests_on: ground, labels: [tennis racket]},
         recommendations: [a lesson on serve and volley]}
      - {id: baseball, label: play baseball, fact: On fine evenings I go out to play baseball, words: [baseball],
         thing: {name: a baseball bat, size: 84, rests_on: ground, labels: [baseball bat]},
         recommendations: [a catcher's mitt]}
      - {id: kite, label: fly a kite, fact: On fine evenings I go out to fly a kite, words: [kite],
         thing: {name: a kite, size: 100, rests_on: ground, cutout: "1FA81", labels: [kite]},
         recommendations: [a reel of line and a wind gauge]}

  - id: outdoor-gear
    kind: habit
    domain: HobbiesAndEntertainment
    subcategory: outdoors and nature
    question: "Which outdoor pursuit does {name} keep equipment for?"
    wordings: ["Which outdoor pursuit is {name} devoted to?"]
    recommendation_question: "Which gift would suit {name}'s outdoor pursuit?"
    places: [garage]
    cue_type: direct
    values:
      - {id: stargazing, label: stargazing, fact: My outdoor pursuit is stargazing, words: [stargaz*, telescope],
         thing: {name: a telescope, size: 120, rests_on: ground, cutout: "1F52D"},
         recommendations: [a chart of the night sky], gift: {name: a model of a ringed planet, cutout: "1FA90"}}
      - {id: fishing, label: fishing, fact: My outdoor pursuit is fishing, words: [fishing, angling],
         thing: {name: a fishing rod, size: 200, rests_on: ground, cutout: "1F3A3"},
         recommendations: [a landing net and a box of flies], gift: {name: a worm for bait, cutout: "1FAB1"}}
      - {id: skiing, label: skiing, fact: My outdoor pursuit is skiing, words: [ski, skiing],
         thing: {name: a pair of skis, size: 170, rests_on: ground, cutout: "1F3BF"},
         recommendations: [a lift pass for the slopes], gift: {name: padded gloves, cutout: "1F9E4"}}
      - {id: canoeing, label: canoeing, fact: My outdoor pursuit is canoeing, words: [canoe*, kayak*],
         thing: {name: a canoe, size: 330, rests_on: ground, cutout: "1F6F6"},
         recommendations: [a paddle and a dry bag], gift: {name: a lifebuoy, cutout: "1F6DF"}}
      - {id: detecting, label: metal detecting, fact: My outdoor pursuit is metal detecting, words: [metal detect*],
         thing: {name: a metal detector, size: 125, rests_on: ground}, recommendations: [a pouch for buried finds],
         gift: {name: an old coin, cutout: "1FA99"}}

  - id: seaside
    kind: habit
    domain: HobbiesAndEntertainment
    subcategory: outdoors and nature
    question: "What does {name} do on a day by the water?"
    wordings: ["How does {name} pass the time on the shore?"]
    recommendation_question: "Which gift would suit what {name} does on the shore?"
    places: [beach]
    cue_type: inferred
    values:
      - {id: snorkelling, label: watching fish underwater, fact: On the shore I spend my time watching fish underwater,
         words: [underwater, snorkel*, diving mask],
         thing: {name: a diving mask, size: 22, rests_on: ground, cutout: "1F93F"},
         recommendations: [flippers and a guide to reef life]}
      - {id: sandcastles, label: building sandcastles, fact: On the shore I spend my time building sandcastles,
         words: [sandcastle, spade], thing: {name: a toy spade and bucket, size: 32, rests_on: ground},
         recommendations: [turret moulds and little flags]}
      - {id: sunbathing, label: sunbathing, fact: On the shore I spend my time sunbathing, words: [sunbath*, tanning],
         thing: {name: a bottle of tanning oil, size: 18, rests_on: ground}, recommendations: [a reclining lounger]}
      - {id: birds, label: watching seabirds, fact: On the shore I spend my time watching seabirds,
         words: [seabird, binoculars], thing: {name: a pair of binoculars, size: 18, rests_on: ground},
         recommendations: [a field guide to gulls and waders]}
      - {id: grilling, label: cooking over coals, fact: On the shore I spend my time cooking over coals,
         words: [over coals, barbecue], thing: {name: a portable barbecue, size: 45, rests_on: ground},
         recommendations: [skewers and a spicy marinade]}

  - id: foraging
    kind: habit
    domain: HobbiesAndEntertainment
    subcategory: outdoors and nature
    question: "What does {name} gather in the wild?"
    wordings: ["What does {name} bring home from walks?"]
    recommendation_question: "Which gift would suit what {name} gathers?"
    words: [forag*]
    places: [kitchen, table]
    cue_type: direct
    values:
      - {id: mushrooms, label: mushrooms, fact: In the wild I gather mushrooms, words: [mushroom],
         thing: {name: a brown mushroom, size: 9, cutout: "1F344-200D-1F7EB"},
         recommendations: [a field guide to edible fungi]}
      - {id: chestnuts, label: chestnuts, fact: In the wild I gather chestnuts, words: [chestnut],
         thing: {name: a chestnut, size: 5, cutout: "1F330"}, recommendations: [a perforated roasting pan]}
      - {id: oysters, label: oysters, fact: In the wild I gather oysters, words: [oyster],
         thing: {name: an oyster, size: 11, cutout: "1F9AA"}, recommendations: [a shucking knife]}
      - {id: nettles, label: nettles, fact: In the wild I gather nettles, words: [nettle],
         thing: {name: a sprig of nettles, size: 12}, recommendations: [sting-proof gloves and a recipe for green soup]}
      - {id: olives, label: wild olives, fact: In the wild I gather wild olives, words: [olive],
         thing: {name: a green olive, size: 4, cutout: "1FAD2"},
         recommendations: [a crock for curing in brine and a small oil press]}

  - id: backyard
    kind: habit
    domain: HobbiesAndEntertainment
    subcategory: outdoors and nature
    question: "What does {name} keep behind the house?"
    wordings: ["Which creatures does {name} look after out at the back?"]
    recommendation_question: "Which gift would suit what {name} keeps behind the house?"
    places: [garden]
    cue_type: direct
    values:
      - {id: bees, label: bees, fact: Behind the house I keep bees, words: [bee, beehive, beekeep*, buzzing],
         sound: {id: bees, name: insects buzzing, labels: [insects]}, picture: {name: a bee, cutout: "1F41D"},
         recommendations: [a smoker and a honey extractor]}
      - {id: hens, label: hens, fact: Behind the house I keep hens, words: [hen, chickens, cluck*],
         sound: {id: hen, name: hens clucking, labels: [hen]}, picture: {name: a hen, cutout: "1F414"},
         recommendations: [a fox-proof coop and egg boxes]}
      - {id: sheep, label: sheep, fact: Behind the house I keep sheep, words: [sheep, bleat*],
         sound: {id: sheep, name: sheep bleating, labels: [sheep]}, picture: {name: a sheep, cutout: "1F411"},
         recommendations: [shears and a crook]}
      - {id: pony, label: a pony, fact: Behind the house I keep a pony, words: [pony, hooves],
         sound: {id: hooves, name: a pony's hooves}, picture: {name: a pony, cutout: "1F40E"},
         recommendations: [a saddle and a curry comb]}
      - {id: songbirds, label: songbirds, fact: Behind the house I keep songbirds, words: [songbird, birdsong, aviary],
         sound: {id: birds, name: birdsong, labels: [chirping_birds]}, picture: {name: a songbird, cutout: "1F426"},
         recommendations: [millet sprays and new perches]}
      - {id: koi, label: koi in a pond, fact: Behind the house I keep koi in a pond, words: [koi, pond],
         sound: {id: bubbles, name: a pond aerator bubbling}, picture: {name: a fish, cutout: "1F41F"},
         recommendations: [floating pellets and a heron net]}

  - id: outdoors
    kind: habit
    domain: HobbiesAndEntertainment
    subcategory: outdoors and nature
    question: "Where is {name} found on a day out?"
    wordings: ["Where does {name} spend days out?"]
    recommendation_question: "Which gift would suit where {name} spends days out?"
    places: [outdoors]
    cue_type: inferred
    values:
      - {id: coast, label: on the coast, fact: I spend my days out on the coast, words: [coast, waves],
         sound: {id: sea-waves, name: sea waves, labels: [sea_waves]}, recommendations: [tide tables and a windbreak]}
      - {id: woods, label: in the woods, fact: I spend my days out in the woods, words: [woods, woodland, birdsong],
         sound: {id: birds, name: birdsong, labels: [chirping_birds]}, recommendations: [a guide to trees and fungi]}
      - {id: farm, label: on a hill farm, fact: I spend my days out on a hill farm, words: [hill farm, sheep, bleat*],
         sound: {id: sheep, name: sheep bleating, labels: [sheep]},
         recommendations: [wellingtons and a shepherd's crook]}
      - {id: campsite, label: at a campsite, fact: I spend my days out at a campsite,
         words: [campsite, camping, campfire, fire crackling],
         sound: {id: fire-crackling, name: a fire crackling, labels: [crackling_fire]},
         recommendations: [a sleeping bag and marshmallows]}
      - {id: downtown, label: in the city centre, fact: I spend my days out in the city centre,
         words: [city centre, downtown, car horn], sound: {id: car-horn, name: car horns, labels: [car_horn]},
         recommendations: [a department store voucher]}

  - id: books
    kind: habit
    domain: HobbiesAndEntertainment
    subcategory: reading
    question: "Which genre does {name} borrow from the library?"
    wordings: ["Which shelf does {name} head for in a library?"]
    words: [novels]
    recommendation_question: "Which title would suit {name}'s favourite genre?"
    values:
      - {id: crime, label: whodunnits, fact: From the library I borrow whodunnits, words: [whodunnit, detective],
         recommendations: [a new case for Poirot]}
      - {id: biography, label: biographies, fact: From the library I borrow biographies, words: [biography, memoir],
         recommendations: [a new life of Marie Curie]}
      - {id: romance, label: romances, fact: From the library I borrow romances, words: [romance, love story],
         recommendations: [an annotated Pride and Prejudice]}
      - {id: poetry, label: poetry, fact: From the library I borrow poetry, words: [poetry, sonnet],
         recommendations: [an anthology of modern verse]}
      - {id: self-help, label: self-help, fact: From the library I borrow self-help, words: [self help],
         recommendations: [a thirty-day plan for better habits]}

  - id: video-games
    kind: habit
    domain: HobbiesAndEntertainment
    subcategory: games
    question: "What does {name} play on a console?"
    wordings: ["Which kind of console game does {name} prefer?"]
    recommendation_question: "Which title would suit what {name} plays on a console?"
    words: [video game]
    values:
      - {id: platformers, label: platformers, fact: On my console I play platformers, words: [platformer],
         recommendations: [a new Mario adventure]}
      - {id: shooters, label: shooters, fact: On my console I play shooters, words: [shooter],
         recommendations: [the latest Halo]}
      - {id: strategy, label: turn-based strategy, fact: On my console I play turn-based strategy, words: [turn based],
         recommendations: [the latest Civilization]}
      - {id: farming, label: farming simulators, fact: On my console I play farming simulators, words: [farming sim*],
         recommendations: [Stardew Valley]}
      - {id: fighting, label: beat-'em-ups, fact: On my console I play beat-'em-ups, words: [beat 'em up],
         recommendations: [the latest Tekken]}

  - id: planner
    kind: habit
    domain: WorkAndLearning
    subcategory: workspace
    question: "How does {name} keep track of tasks?"
    wordings: ["What does {name} rely on to stay organised?"]
    recommendation_question: "Which gift would suit the way {name} keeps track of tasks?"
    words: [to do list]
    places: [study, workplace]
    cue_type: direct
    values:
      - {id: calendar, label: a desk calendar, fact: I keep track of tasks with a desk calendar, words: [calendar],
         thing: {name: a desk calendar, size: 18, cutout: "1F4C6"}, recommendations: [next year's tear-off date block]}
      - {id: clipboard, label: a clipboard, fact: I keep track of tasks with a clipboard, words: [clipboard],
         thing: {name: a clipboard, size: 32, cutout: "1F4CB"}, recommendations: [printed checklists to clamp in place]}
      - {id: notebook, label: a notebook, fact: I keep track of tasks with a notebook, words: [notebook],
         thing: {name: a notebook, size: 21, cutout: "1F4D3"}, recommendations: [a dotted bullet journal]}
      - {id: index, label: a card index, fact: I keep track of tasks with a card index, words: [card index, index card],
         thing: {name: a card index, size: 16, cutout: "1F4C7"},
         recommendations: [alphabetical dividers for a file box]}
      - {id: sticky, label: sticky notes, fact: I keep track of tasks with sticky notes, words: [sticky note, Post it],
         thing: {name: a pad of sticky notes, size: 12}, recommendations: [neon squares that cling to a monitor]}

  - id: pen
    kind: habit
    domain: WorkAndLearning
    subcategory: workspace
    question: "What does {name} like to write with?"
    wordings: ["What does {name} reach for to jot something down?"]
    recommendation_question: "Which gift would suit what {name} writes with?"
    words: [handwriting]
    places: [study, table, workplace]
    cue_type: direct
    values:
      - {id: pencil, label: a pencil, fact: I write everything with a pencil, words: [pencil],
         thing: {name: a pencil, size: 18, cutout: "270F"}, recommendations: [a brass sharpener and an eraser]}
      - {id: fountain, label: a fountain pen, fact: I write everything with a fountain pen, words: [fountain pen],
         thing: {name: a fountain pen, size: 14, cutout: "1F58B"}, recommendations: [bottled ink and a gold nib]}
      - {id: ballpoint, label: a ballpoint, fact: I write everything with a ballpoint, words: [ballpoint, biro],
         thing: {name: a ballpoint, size: 14, cutout: "1F58A"}, recommendations: [oil-based refills for a clicker]}
      - {id: marker, label: a felt-tip marker, fact: I write everything with a felt-tip marker,
         words: [felt tip, marker], thing: {name: a felt-tip marker, size: 14}, recommendations: [a pack of Sharpies]}
      - {id: stylus, label: a stylus on a tablet, fact: I write everything with a stylus on a tablet, words: [stylus],
         thing: {name: a stylus on a tablet, size: 25}, recommendations: [a paper-feel screen protector]}

  - id: work-break
    kind: habit
    domain: WorkAndLearning
    subcategory: focus
    question: "What does {name} do in a break from work?"
    wordings: ["How does {name} recharge between tasks?"]
    recommendation_question: "Which gift would suit {name}'s breaks from work?"
    rival_words: [teapot, espresso, e-reader]
    places: [study, table]
    cue_type: inferred
    values:
      - {id: drink, label: have a hot drink, fact: In a break from work I have a hot drink,
         words: [hot drink, a cup, mug], thing: {name: a cup, size: 10, cutout: "2615", labels: [cup]},
         recommendations: [an insulated kettle]}
      - {id: fruit, label: eat some fruit, fact: In a break from work I eat some fruit, words: [some fruit, banana],
         thing: {name: a banana, size: 19, cutout: "1F34C", labels: [banana]},
         recommendations: [a weekly box from the greengrocer]}
      - {id: messages, label: chat with friends online, fact: In a break from work I chat with friends online,
         words: [friends online, smartphone, mobile phone],
         thing: {name: a mobile phone, size: 15, cutout: "1F4F1", labels: [cell phone]},
         recommendations: [a sticker pack and extra data]}
      - {id: chapter, label: read a chapter, fact: In a break from work I read a chapter,
         words: [chapter, a book, my book, paperback], thing: {name: a book, size: 21, cutout: "1F4D5", labels: [book]},
         recommendations: [a volume of very short stories]}
      - {id: pastry, label: eat a sugary pastry, fact: In a break from work I eat a sugary pastry,
         words: [pastry, doughnut, donut], thing: {name: a doughnut, size: 9, cutout: "1F369", labels: [donut]},
         recommendations: [a loyalty card for the bakery]}

  - id: fidget
    kind: habit
    domain: WorkAndLearning
    subcategory: focus
    question: "What does {name} play with while thinking?"
    wordings: ["What keeps {name}'s hands busy while concentrating?"]
    recommendation_question: "Which gift would suit what {name} plays with while thinking?"
    words: [fidget*]
    places: [study, workplace]
    cue_type: direct
    values:
      - {id: cube, label: a puzzle cube, fact: While I think I play with a puzzle cube, words: [puzzle cube, Rubik*],
         thing: {name: a puzzle cube, size: 6}, recommendations: [a speed-solver's timer and algorithm sheet]}
      - {id: yo-yo, label: a yo-yo, fact: While I think I play with a yo-yo, words: [yo yo],
         thing: {name: a yo-yo, size: 6, cutout: "1FA80"}, recommendations: [spare strings and a guide to tricks]}
      - {id: beads, label: worry beads, fact: While I think I play with worry beads, words: [beads],
         thing: {name: a string of worry beads, size: 14, cutout: "1F4FF"},
         recommendations: [an amber komboloi from Greece]}
      - {id: spring, label: a coil spring toy, fact: While I think I play with a coil spring toy,
         words: [coil spring, Slinky], thing: {name: a rainbow coil spring, size: 9},
         recommendations: [a little staircase for it to walk down]}
      - {id: top, label: a spinning top, fact: While I think I play with a spinning top, words: [spinning top],
         thing: {name: a spinning top, size: 5}, recommendations: [a concave glass base for long twirls]}

  - id: timer
    kind: habit
    domain: WorkAndLearning
    subcategory: focus
    question: "What tells {name} that it is time for a break?"
    wordings: ["How does {name} time spells of work?"]
    recommendation_question: "Which gift would suit the way {name} times spells of work?"
    places: [study]
    cue_type: direct
    values:
      - {id: alarm, label: a digital alarm, fact: I time my spells of work with a digital alarm, words: [alarm],
         sound: {id: alarm-beep, name: an alarm beeping, labels: [clock_alarm]},
         recommendations: [an LED countdown display]}
      - {id: gong, label: a meditation gong, fact: I time my spells of work with a meditation gong, words: [gong],
         sound: {id: gong, name: a gong}, recommendations: [a felt mallet for a bronze disc]}
      - {id: cuckoo, label: a cuckoo clock, fact: I time my spells of work with a cuckoo clock, words: [cuckoo],
         sound: {id: cuckoo, name: a cuckoo clock}, recommendations: [pine-cone weights from the Black Forest]}
      - {id: chimes, label: soft chimes, fact: I time my spells of work with soft chimes, words: [chime],
         sound: {id: chimes, name: soft chimes}, recommendations: [a set of tuned metal tubes]}
      - {id: music-box, label: a music box, fact: I time my spells of work with a music box, words: [music box],
         sound: {id: music-box, name: a music box}, recommendations: [punched paper tunes to wind through]}

  - id: distraction
    kind: habit
    domain: WorkAndLearning
    subcategory: focus
    question: "Which noise keeps disturbing {name} at home?"
    wordings: ["What breaks {name}'s concentration at home?"]
    recommendation_question: "Which gift would help with the noise that disturbs {name}?"
    places: [study, living room]
    cue_type: direct
    values:
      - {id: dog, label: a neighbour's dog, fact: At home I am always disturbed by a neighbour's dog,
         words: [dog, barking], sound: {id: dog-bark, name: a dog barking, labels: [dog]},
         picture: {name: a dog, cutout: "1F415"}, recommendations: [a chew bone to pass over the fence]}
      - {id: baby, label: a baby next door, fact: At home I am always disturbed by a baby next door,
         words: [baby, infant], sound: {id: baby-cry, name: a baby crying, labels: [crying_baby]},
         picture: {name: a baby, cutout: "1F476"}, recommendations: [a teething ring for the new parents]}
      - {id: rooster, label: a rooster, fact: At home I am always disturbed by a rooster, words: [rooster, cockerel],
         sound: {id: rooster, name: a rooster crowing, labels: [rooster]}, picture: {name: a rooster, cutout: "1F413"},
         recommendations: [a soundproof coop for the neighbours]}
      - {id: chainsaw, label: a chainsaw, fact: At home I am always disturbed by a chainsaw, words: [chainsaw],
         sound: {id: chainsaw, name: a chainsaw, labels: [chainsaw]}, picture: {name: a chainsaw},
         recommendations: [a timetable of the tree felling]}
      - {id: helicopter, label: helicopters, fact: At home I am always disturbed by helicopters,
         words: [helicopter, chopper], sound: {id: helicopter, name: a helicopter, labels: [helicopter]},
         picture: {name: a helicopter, cutout: "1F681"}, recommendations: [an app that warns of low flights]}

  - id: course
    kind: habit
    domain: WorkAndLearning
    subcategory: learning style
    question: "Which subject is {name} studying after work?"
    wordings: ["Which subject is {name} taking a course in?"]
    recommendation_question: "Which gift would suit the subject that {name} studies?"
    words: [evening class]
    places: [study, table]
    cue_type: inferred
    values:
      - {id: biology, label: cell biology, fact: After work I am studying cell biology, words: [biology, microscope],
         thing: {name: a microscope, size: 33, cutout: "1F52C"}, recommendations: [prepared slides of plant tissue],
         gift: {name: a model of DNA, cutout: "1F9EC"}}
      - {id: nursing, label: nursing, fact: After work I am studying nursing, words: [nursing, stethoscope],
         thing: {name: a stethoscope, size: 30, cutout: "1FA7A"}, recommendations: [a handbook of bedside care],
         gift: {name: an anatomical heart, cutout: "1FAC0"}}
      - {id: chemistry, label: chemistry, fact: After work I am studying chemistry, words: [chemistry, test tube],
         thing: {name: a test tube, size: 16, cutout: "1F9EA"}, recommendations: [a wall chart of the periodic table],
         gift: {name: a distilling flask, cutout: "2697"}}
      - {id: geometry, label: geometry, fact: After work I am studying geometry, words: [geometry, set square],
         thing: {name: a set square, size: 20, cutout: "1F4D0"}, recommendations: [an illustrated Euclid],
         gift: {name: a pair of compasses}}
      - {id: geography, label: geography, fact: After work I am studying geography, words: [geography, globe],
         thing: {name: a desk globe, size: 35}, recommendations: [an atlas of landforms],
         gift: {name: a world map, cutout: "1F5FA"}}

  - id: side-job
    kind: habit
    domain: WorkAndLearning
    subcategory: occupational traits
    question: "How does {name} earn a little extra?"
    wordings: ["What does {name} do for extra money?"]
    recommendation_question: "Which gift would help with the way {name} earns extra money?"
    words: [side job]
    rival_words: [cactus, tulip, Saturday job]
    places: [living room, table]
    cue_type: inferred
    values:
      - {id: babysitting, label: babysitting, fact: I earn a little extra by babysitting, words: [babysit*, teddy],
         thing: {name: a teddy bear, size: 32, cutout: "1F9F8", labels: [teddy bear]},
         recommendations: [a first-aid course for minding toddlers], gift: {name: a baby's bottle, cutout: "1F37C"}}
      - {id: gardening, label: gardening, fact: I earn a little extra by gardening,
         words: [gardening, potted plant, pot plant],
         thing: {name: a potted plant, size: 36, cutout: "1FAB4", labels: [potted plant]},
         recommendations: [secateurs and a kneeling pad], gift: {name: a seedling, cutout: "1F331"}}
      - {id: typing, label: typing up documents, fact: I earn a little extra by typing up documents,
         words: [typing, keyboard], thing: {name: a computer keyboard, size: 44, cutout: "2328", labels: [keyboard]},
         recommendations: [a transcriber's foot pedal], gift: {name: a printer, cutout: "1F5A8"}}
      - {id: coaching, label: sports coaching, fact: I earn a little extra by sports coaching,
         words: [coaching, tennis], thing: {name: a tennis racket, size: 68, labels: [tennis racket]},
         recommendations: [a whistle and training cones], gift: {name: a stopwatch, cutout: "23F1"}}
      - {id: floristry, label: arranging flowers, fact: I earn a little extra by arranging flowers,
         words: [arranging flowers, floristry, vase], thing: {name: a vase, size: 28, cutout: "1F3FA", labels: [vase]},
         recommendations: [stem wire and an ikebana course], gift: {name: a bouquet, cutout: "1F490"}}

  - id: saturday-job
    kind: habit
    domain: WorkAndLearning
    subcategory: occupational traits
    question: "Where does {name} work on Saturdays?"
    wordings: ["Where is {name}'s Saturday shift?"]
    words: [Saturday job]
    recommendation_question: "Which gift would suit {name}'s Saturday shift?"
    places: [workplace]
    cue_type: inferred
    values:
      - {id: supermarket, label: a supermarket, fact: On Saturdays I work at a supermarket,
         words: [supermarket, checkout], sound: {id: checkout-beeps, name: a checkout scanner beeping},
         recommendations: [a cushion for long hours at the till]}
      - {id: dentist, label: a dentist's surgery, fact: On Saturdays I work at a dentist's surgery,
         words: [dentist, dental], sound: {id: dental-drill, name: a dental drill},
         recommendations: [scrubs printed with molars]}
      - {id: call-centre, label: a call centre, fact: On Saturdays I work at a call centre,
         words: [call centre, telephone], sound: {id: telephone, name: telephones ringing},
         recommendations: [a light headset and throat lozenges]}
      - {id: courier, label: a courier depot, fact: On Saturdays I work at a courier depot, words: [courier, motorbike],
         sound: {id: motorbike, name: a motorbike engine}, recommendations: [a waterproof box for parcels]}
      - {id: cafe, label: a coffee bar, fact: On Saturdays I work at a coffee bar,
         words: [coffee bar, barista, steam wand], sound: {id: steam-wand, name: a steam wand frothing milk},
         recommendations: [a latte art class]}

  - id: volunteering
    kind: habit
    domain: WorkAndLearning
    subcategory: occupational traits
    question: "Where does {name} volunteer?"
    wordings: ["Which good cause does {name} give time to?"]
    recommendation_question: "Which gift would suit {name}'s volunteering?"
    places: [hallway]
    cue_type: inferred
    values:
      - {id: shelter, label: an animal shelter, fact: I volunteer with an animal shelter,
         words: [animal shelter, dog lead, leash], thing: {name: a coiled dog lead, size: 25},
         recommendations: [a pouch of treats for strays]}
      - {id: medics, label: an ambulance service, fact: I volunteer with an ambulance service,
         words: [ambulance, first aid], thing: {name: a first-aid kit, size: 26},
         recommendations: [a resuscitation refresher course]}
      - {id: league, label: a junior football league, fact: I volunteer with a junior football league,
         words: [football, referee*, a whistle], thing: {name: a whistle on a lanyard, size: 20},
         recommendations: [red and yellow cards]}
      - {id: food-bank, label: a food bank, fact: I volunteer with a food bank, words: [food bank, tin cans],
         thing: {name: a crate of tin cans, size: 40}, recommendations: [a trolley for donated groceries]}
      - {id: choir, label: a care-home choir, fact: I volunteer with a care-home choir, words: [choir, sheet music],
         thing: {name: a folder of sheet music, size: 32}, recommendations: [a pitch pipe and throat pastilles]}

  - id: language
    kind: habit
    domain: WorkAndLearning
    subcategory: learning style
    question: "Which language is {name} learning?"
    wordings: ["Which language does {name} take lessons in?"]
    recommendation_question: "Which trip would let {name} practise the language?"
    values:
      - {id: portuguese, label: Portuguese, fact: I am learning Portuguese, words: [Portuguese],
         recommendations: [a week in Brazil]}
      - {id: korean, label: Korean, fact: I am learning Korean, words: [Korean], recommendations: [a week in Seoul]}
      - {id: arabic, label: Arabic, fact: I am learning Arabic, words: [Arabic], recommendations: [a week in Cairo]}
      - {id: german, label: German, fact: I am learning German, words: [German], recommendations: [a week in Munich]}
      - {id: swahili, label: Swahili, fact: I am learning Swahili, words: [Swahili],
         recommendations: [a week in Zanzibar]}

  - id: revision
    kind: habit
    domain: WorkAndLearning
    subcategory: learning style
    question: "How does {name} make new material stick?"
    wordings: ["How does {name} revise for an exam?"]
    recommendation_question: "Which gift would suit the way {name} revises?"
    values:
      - {id: flashcards, label: flashcards, fact: I revise with flashcards, words: [flashcard],
         recommendations: [a spaced-repetition app]}
      - {id: mind-maps, label: mind maps, fact: I revise with mind maps, words: [mind map],
         recommendations: [huge sheets for branching diagrams]}
      - {id: papers, label: past papers, fact: I revise with past papers, words: [past paper, mock exam],
         recommendations: [ten years of old questions with answers]}
      - {id: group, label: a study group, fact: I revise with a study group, words: [study group],
         recommendations: [a meeting room booked for five classmates]}
      - {id: mnemonics, label: mnemonics, fact: I revise with mnemonics, words: [mnemonic],
         recommendations: [a treasury of rhymes and acronyms]}

  - id: working-hours
    kind: habit
    domain: WorkAndLearning
    subcategory: workspace
    question: "When does {name} get the most done?"
    wordings: ["At what time of day is {name} most productive?"]
    recommendation_question: "Which gift would suit {name}'s most productive hours?"
    values:
      - {id: dawn, label: before sunrise, fact: I get the most done before sunrise, words: [before sunrise, at dawn],
         recommendations: [a wake-up lamp set for five]}
      - {id: morning, label: in mid-morning, fact: I get the most done in mid-morning, words: [mid morning],
         recommendations: [a meeting-free slot from ten to eleven]}
      - {id: noon, label: over the noon hour, fact: I get the most done over the noon hour, words: [noon],
         recommendations: [a meal delivered to the desk at twelve]}
      - {id: dusk, label: around dusk, fact: I get the most done around dusk, words: [dusk, twilight],
         recommendations: [a desk facing the sunset]}
      - {id: midnight, label: after midnight, fact: I get the most done after midnight, words: [midnight, night owl],
         recommendations: [a dim lamp for the small hours]}

  - id: commute
    kind: habit
    domain: MobilityAndTravel
    subcategory: commute
    question: "How does {name} usually get to work?"
    wordings: ["How does {name} make the daily trip to work?"]
    recommendation_question: "Which gift would be most useful on {name}'s way to work?"
    words: [commut*]
    rival_words: [the bus, subway, the metro, tram, hiking boot]
    places: [hallway]
    cue_type: inferred
    values:
      - {id: bicycle, label: by bicycle, fact: I go to work by bicycle, words: [bicycle, bike, cycling, vented helmet],
         thing: {name: a vented helmet and a tyre pump, size: 30}, recommendations: [panniers and trouser clips]}
      - {id: car, label: by driving, fact: I go to work by driving, words: [driving, drive to work, car key],
         thing: {name: a car key, size: 12}, recommendations: [a season ticket for the multi-storey]}
      - {id: motorbike, label: by motorbike, fact: I go to work by motorbike,
         words: [motorbike, motorcycle, full face helmet], thing: {name: a full-face helmet with a visor, size: 34},
         recommendations: [armoured leathers and chain oil]}
      - {id: train, label: by train, fact: I go to work by train, words: [by train, the train, rail pass],
         thing: {name: a rail pass in a holder, size: 12}, recommendations: [a first-class seat upgrade]}
      - {id: foot, label: on foot, fact: I go to work on foot, words: [on foot, walk to work, walking shoes],
         thing: {name: a pair of worn walking shoes, size: 29}, recommendations: [a step counter and blister plasters]}

  - id: vehicle
    kind: habit
    domain: MobilityAndTravel
    subcategory: preferred transport
    question: "Which vehicle does {name} keep parked outside?"
    wordings: ["What does {name} use to run errands?"]
    recommendation_question: "Which gift would suit {name}'s vehicle?"
    places: [street]
    cue_type: direct
    values:
      - {id: bicycle, label: a bicycle, fact: I run my errands by bicycle, words: [bicycle, bike, cycling],
         thing: {name: a bicycle, size: 175, rests_on: ground, cutout: "1F6B2", labels: [bicycle]},
         recommendations: [a handlebar basket and a bell]}
      - {id: motorbike, label: a motorbike, fact: I run my errands by motorbike, words: [motorbike, motorcycle],
         thing: {name: a motorbike, size: 210, rests_on: ground, cutout: "1F3CD", labels: [motorcycle]},
         recommendations: [a crash helmet and leathers]}
      - {id: car, label: a car, fact: I run my errands by car, words: [by car, a car, my car],
         thing: {name: a car, size: 420, rests_on: ground, cutout: "1F697", labels: [car]},
         recommendations: [a boot organiser for a hatchback]}
      - {id: truck, label: a truck, fact: I run my errands by truck, words: [truck, pickup],
         thing: {name: a truck, size: 500, rests_on: ground, cutout: "1F6FB", labels: [truck]},
         recommendations: [a tarpaulin and straps for the load bed]}
      - {id: scooter, label: a moped, fact: I run my errands by moped, words: [moped, scooter],
         thing: {name: a moped, size: 180, rests_on: ground, cutout: "1F6F5"}, recommendations: [a top box for a Vespa]}

  - id: trip-transport
    kind: habit
    domain: MobilityAndTravel
    subcategory: preferred transport
    question: "How does {name} like to cover long distances?"
    wordings: ["How does {name} travel on long journeys?"]
    recommendation_question: "Which gift would suit the way {name} makes long journeys?"
    places: [outdoors]
    cue_type: direct
    values:
      - {id: train, label: by train, fact: I make long journeys by train,
         words: [by train, a train, the train, railway], sound: {id: train, name: a train passing, labels: [train]},
         recommendations: [a berth in a sleeper carriage]}
      - {id: plane, label: by aeroplane, fact: I make long journeys by aeroplane,
         words: [aeroplane, airplane, by plane], sound: {id: airplane, name: an aeroplane overhead, labels: [airplane]},
         recommendations: [a pass for departure lounges]}
      - {id: car, label: by car, fact: I make long journeys by car, words: [by car, road trip, engine],
         sound: {id: engine, name: a car engine idling, labels: [engine]},
         recommendations: [a motorway atlas and a fuel card]}
      - {id: foot, label: on foot, fact: I make long journeys on foot, words: [on foot, footsteps],
         sound: {id: footsteps, name: footsteps, labels: [footsteps]},
         recommendations: [trekking poles and blister plasters]}
      - {id: ship, label: by ship, fact: I make long journeys by ship, words: [ship, ferry, foghorn],
         sound: {id: ship-horn, name: a ship's horn}, recommendations: [a cabin with a porthole]}

  - id: destination
    kind: habit
    domain: MobilityAndTravel
    subcategory: travel preferences
    question: "Where does {name} return on holiday year after year?"
    wordings: ["Which holiday destination does {name} love most?"]
    recommendation_question: "Which gift would suit {name}'s favourite holiday destination?"
    places: [living room, study, bedroom]
    cue_type: inferred
    values:
      - {id: new-york, label: New York, fact: Year after year I go on holiday to New York,
         words: [New York, Manhattan, Statue of Liberty],
         thing: {name: a miniature Statue of Liberty, size: 20, cutout: "1F5FD"},
         recommendations: [tickets for a Broadway show], gift: {name: a yellow taxi, cutout: "1F695"}}
      - {id: australia, label: Australia, fact: Year after year I go on holiday to Australia,
         words: [Australia*, Sydney, boomerang], thing: {name: a painted boomerang, size: 42, cutout: "1FA83"},
         recommendations: [a dive on the Great Barrier Reef], gift: {name: a toy koala, cutout: "1F428"}}
      - {id: russia, label: Russia, fact: Year after year I go on holiday to Russia,
         words: [Russia*, Moscow, nesting doll, matryoshka],
         thing: {name: a set of nesting dolls, size: 18, cutout: "1FA86"}, recommendations: [a pass for the Hermitage],
         gift: {name: a fur hat with ear flaps}}
      - {id: mexico, label: Mexico, fact: Year after year I go on holiday to Mexico, words: [Mexico, maracas, sombrero],
         thing: {name: a pair of maracas, size: 24, cutout: "1FA87"}, recommendations: [a tour of Aztec and Maya ruins],
         gift: {name: a pinata, cutout: "1FA85"}}
      - {id: china, label: China, fact: Year after year I go on holiday to China,
         words: [China, Beijing, paper lantern], thing: {name: a red paper lantern, size: 30, cutout: "1F3EE"},
         recommendations: [a walk along the Great Wall], gift: {name: a toy panda, cutout: "1F43C"}}

  - id: holiday
    kind: habit
    domain: MobilityAndTravel
    subcategory: travel style
    question: "Which kind of holiday does {name} take?"
    wordings: ["What sort of holiday does {name} pack for?"]
    recommendation_question: "Which gift would suit {name}'s kind of holiday?"
    places: [hallway, garage]
    cue_type: inferred
    values:
      - {id: resort, label: a seaside resort, fact: My kind of holiday is a seaside resort,
         words: [seaside, resort, swimsuit], thing: {name: a swimsuit and sun cream, size: 35},
         recommendations: [a day bed under the palms], gift: {name: a pair of sunglasses, cutout: "1F576"}}
      - {id: slopes, label: a week on the slopes, fact: My kind of holiday is a week on the slopes,
         words: [slopes, ski, skiing, snow goggles], thing: {name: a pair of snow goggles, size: 20},
         recommendations: [a lift pass and thermal socks], gift: {name: a sledge, cutout: "1F6F7"}}
      - {id: camping, label: camping, fact: My kind of holiday is camping, words: [camping, gas stove],
         thing: {name: a portable gas stove, size: 22}, recommendations: [a sleeping bag and a groundsheet],
         gift: {name: a tent, cutout: "26FA"}}
      - {id: safari, label: a wildlife safari, fact: My kind of holiday is a wildlife safari,
         words: [safari, binoculars], thing: {name: binoculars and a khaki hat, size: 32},
         recommendations: [a game drive in the Serengeti], gift: {name: a carved lion, cutout: "1F981"}}
      - {id: trekking, label: mountain trekking, fact: My kind of holiday is mountain trekking,
         words: [trekking, compass], thing: {name: a compass on a contour map, size: 28},
         recommendations: [walking poles and a night in a high hut], gift: {name: a knotted rope, cutout: "1FAA2"}}

  - id: lodging
    kind: habit
    domain: MobilityAndTravel
    subcategory: travel style
    question: "Where does {name} sleep when travelling?"
    wordings: ["What kind of place does {name} stay in on trips?"]
    recommendation_question: "Which gift would suit where {name} stays on trips?"
    words: [lodging]
    values:
      - {id: hostels, label: hostels, fact: On trips I stay in hostels, words: [hostel, dormitory],
         recommendations: [a padlock for a bunk-room locker]}
      - {id: hotels, label: luxury hotels, fact: On trips I stay in luxury hotels, words: [luxury hotel, five star],
         recommendations: [an upgrade to a suite with a spa]}
      - {id: cabins, label: log cabins, fact: On trips I stay in log cabins, words: [cabin, chalet],
         recommendations: [kindling for a stove in the forest]}
      - {id: flats, label: rented flats, fact: On trips I stay in rented flats, words: [rented flat, Airbnb],
         recommendations: [a spice kit for self-catering]}
      - {id: relatives, label: relatives' spare rooms, fact: On trips I stay in relatives' spare rooms,
         words: [spare room], recommendations: [a hamper to thank the hosts]}

  - id: company
    kind: habit
    domain: MobilityAndTravel
    subcategory: travel preferences
    question: "Who does {name} travel with?"
    wordings: ["Who comes along on {name}'s trips?"]
    recommendation_question: "Which gift would suit the company that {name} travels in?"
    values:
      - {id: solo, label: solo, fact: I always travel solo, words: [solo],
         recommendations: [a selfie stick and a personal safety beacon]}
      - {id: partner, label: with a spouse, fact: I always travel with my spouse, words: [spouse],
         recommendations: [a candlelit dinner for two]}
      - {id: parents, label: with elderly parents, fact: I always travel with my elderly parents,
         words: [elderly parents], recommendations: [a step-free itinerary at a gentle pace]}
      - {id: group, label: with a tour group, fact: I always travel with a tour group,
         words: [tour group, package tour], recommendations: ["a front seat on the coach, by the guide"]}
      - {id: schoolmates, label: with old schoolmates, fact: I always travel with old schoolmates, words: [schoolmate],
         recommendations: [matching shirts with the class photo]}

  - id: umbrella
    kind: item
    domain: Items
    subcategory: owned items
    question: "What colour is {name}'s umbrella?"
    wordings: ["Which colour of umbrella does {name} own?"]
    words: [umbrella, parasol]
    places: [hallway, living room, kitchen, study, bedroom, garage, workplace, garden, park, street, beach, outdoors]
    cue_type: direct
    values:
      - {id: red, label: red, fact: My umbrella is red, words: [red umbrella, umbrella is red],
         thing: {name: a red umbrella, size: 85, cutout: "2602", tint: "#e0342b", rests_on: ground}}
      - {id: blue, label: blue, fact: My umbrella is blue, words: [blue umbrella, umbrella is blue],
         thing: {name: a blue umbrella, size: 85, cutout: "2602", tint: "#2f6fdc", rests_on: ground}}
      - {id: green, label: green, fact: My umbrella is green, words: [green umbrella, umbrella is green],
         thing: {name: a green umbrella, size: 85, cutout: "2602", tint: "#35a546", rests_on: ground}}
      - {id: yellow, label: yellow, fact: My umbrella is yellow, words: [yellow umbrella, umbrella is yellow],
         thing: {name: a yellow umbrella, size: 85, cutout: "2602", tint: "#f7d417", rests_on: ground}}
      - {id: purple, label: purple, fact: My umbrella is purple, words: [purple umbrella, umbrella is purple],
         thing: {name: a purple umbrella, size: 85, cutout: "2602", tint: "#9147c9", rests_on: ground}}

  - id: backpack
    kind: item
    domain: Items
    subcategory: owned items
    question: "What colour is {name}'s backpack?"
    wordings: ["Which colour of backpack does {name} own?"]
    words: [backpack, rucksack]
    places: [living room, kitchen, study, bedroom, table, hallway, garage, workplace, garden, park, street, beach,
             outdoors]
    cue_type: direct
    values:
      - {id: red, label: red, fact: My backpack is red, words: [red backpack, backpack is red],
         thing: {name: a red backpack, size: 45, cutout: "1F392", tint: "#e0342b"}}
      - {id: blue, label: blue, fact: My backpack is blue, words: [blue backpack, backpack is blue],
         thing: {name: a blue backpack, size: 45, cutout: "1F392", tint: "#2f6fdc"}}
      - {id: green, label: green, fact: My backpack is green, words: [green backpack, backpack is green],
         thing: {name: a green backpack, size: 45, cutout: "1F392", tint: "#35a546"}}
      - {id: yellow, label: yellow, fact: My backpack is yellow, words: [yellow backpack, backpack is yellow],
         thing: {name: a yellow backpack, size: 45, cutout: "1F392", tint: "#f7d417"}}
      - {id: purple, label: purple, fact: My backpack is purple, words: [purple backpack, backpack is purple],
         thing: {name: a purple backpack, size: 45, cutout: "1F392", tint: "#9147c9"}}

  - id: scarf
    kind: item
    domain: Items
    subcategory: owned items
    question: "What colour is {name}'s scarf?"
    wordings: ["Which colour of scarf does {name} own?"]
    words: [scarf, scarves]
    places: [living room, kitchen, study, bedroom, table, bathroom, hallway, garage, workplace, garden, park, street,
             outdoors]
    cue_type: direct
    values:
      - {id: red, label: red, fact: My scarf is red, words: [red scarf, scarf is red],
         thing: {name: a red scarf, size: 50, cutout: "1F9E3", tint: "#e0342b"}}
      - {id: blue, label: blue, fact: My scarf is blue, words: [blue scarf, scarf is blue],
         thing: {name: a blue scarf, size: 50, cutout: "1F9E3", tint: "#2f6fdc"}}
      - {id: green, label: green, fact: My scarf is green, words: [green scarf, scarf is green],
         thing: {name: a green scarf, size: 50, cutout: "1F9E3", tint: "#35a546"}}
      - {id: yellow, label: yellow, fact: My scarf is yellow, words: [yellow scarf, scarf is yellow],
         thing: {name: a yellow scarf, size: 50, cutout: "1F9E3", tint: "#f7d417"}}
      - {id: purple, label: purple, fact: My scarf is purple, words: [purple scarf, scarf is purple],
         thing: {name: a purple scarf, size: 50, cutout: "1F9E3", tint: "#9147c9"}}

  - id: cap
    kind: item
    domain: Items
    subcategory: owned items
    question: "What colour is {name}'s cap?"
    wordings: ["Which colour of cap does {name} own?"]
    words: [cap, hat]
    places: [living room, kitchen, study, bedroom, table, bathroom, hallway, garage, workplace, garden, park, street,
             beach, outdoors]
    cue_type: direct
    values:
      - {id: red, label: red, fact: My cap is red, words: [red cap, cap is red],
         thing: {name: a red cap, size: 26, cutout: "1F9E2", tint: "#e0342b"}}
      - {id: blue, label: blue, fact: My cap is blue, words: [blue cap, cap is blue],
         thing: {name: a blue cap, size: 26, cutout: "1F9E2", tint: "#2f6fdc"}}
      - {id: green, label: green, fact: My cap is green, words: [green cap, cap is green],
         thing: {name: a green cap, size: 26, cutout: "1F9E2", tint: "#35a546"}}
      - {id: yellow, label: yellow, fact: My cap is yellow, words: [yellow cap, cap is yellow],
         thing: {name: a yellow cap, size: 26, cutout: "1F9E2", tint: "#f7d417"}}
      - {id: purple, label: purple, fact: My cap is purple, words: [purple cap, cap is purple],
         thing: {name: a purple cap, size: 26, cutout: "1F9E2", tint: "#9147c9"}}

  - id: handbag
    kind: item
    domain: Items
    subcategory: owned items
    question: "What colour is {name}'s handbag?"
    wordings: ["Which colour of handbag does {name} own?"]
    words: [handbag, purse]
    places: [living room, kitchen, study, bedroom, table, bathroom, hallway, garage, workplace, garden, park, street,
             beach, outdoors]
    cue_type: direct
    values:
      - {id: red, label: red, fact: My handbag is red, words: [red handbag, handbag is red],
         thing: {name: a red handbag, size: 32, cutout: "1F45C", tint: "#e0342b"}}
      - {id: blue, label: blue, fact: My handbag is blue, words: [blue handbag, handbag is blue],
         thing: {name: a blue handbag, size: 32, cutout: "1F45C", tint: "#2f6fdc"}}
      - {id: green, label: green, fact: My handbag is green, words: [green handbag, handbag is green],
         thing: {name: a green handbag, size: 32, cutout: "1F45C", tint: "#35a546"}}
      - {id: yellow, label: yellow, fact: My handbag is yellow, words: [yellow handbag, handbag is yellow],
         thing: {name: a yellow handbag, size: 32, cutout: "1F45C", tint: "#f7d417"}}
      - {id: purple, label: purple, fact: My handbag is purple, words: [purple handbag, handbag is purple],
         thing: {name: a purple handbag, size: 32, cutout: "1F45C", tint: "#9147c9"}}

  - id: t-shirt
    kind: item
    domain: Items
    subcategory: owned items
    question: "What colour is {name}'s T-shirt?"
    wordings: ["Which colour of T-shirt does {name} own?"]
    words: [T-shirt]
    places: [bedroom, bathroom, living room, kitchen, study, table, hallway, garage, garden, park, beach, outdoors]
    cue_type: direct
    values:
      - {id: red, label: red, fact: My T-shirt is red, words: [red T-shirt, T-shirt is red],
         thing: {name: a red T-shirt, size: 65, cutout: "1F455", tint: "#e0342b"}}
      - {id: blue, label: blue, fact: My T-shirt is blue, words: [blue T-shirt, T-shirt is blue],
         thing: {name: a blue T-shirt, size: 65, cutout: "1F455", tint: "#2f6fdc"}}
      - {id: green, label: green, fact: My T-shirt is green, words: [green T-shirt, T-shirt is green],
         thing: {name: a green T-shirt, size: 65, cutout: "1F455", tint: "#35a546"}}
      - {id: yellow, label: yellow, fact: My T-shirt is yellow, words: [yellow T-shirt, T-shirt is yellow],
         thing: {name: a yellow T-shirt, size: 65, cutout: "1F455", tint: "#f7d417"}}
      - {id: purple, label: purple, fact: My T-shirt is purple, words: [purple T-shirt, T-shirt is purple],
         thing: {name: a purple T-shirt, size: 65, cutout: "1F455", tint: "#9147c9"}}

  - id: coat
    kind: item
    domain: Items
    subcategory: owned items
    question: "What colour is {name}'s coat?"
    wordings: ["Which colour of coat does {name} own?"]
    words: [coat, overcoat]
    places: [hallway, living room, kitchen, study, bedroom, garage, workplace, garden, park, street, outdoors]
    cue_type: direct
    values:
      - {id: red, label: red, fact: My coat is red, words: [red coat, coat is red],
         thing: {name: a red coat, size: 95, cutout: "1F9E5", tint: "#e0342b"}}
      - {id: blue, label: blue, fact: My coat is blue, words: [blue coat, coat is blue],
         thing: {name: a blue coat, size: 95, cutout: "1F9E5", tint: "#2f6fdc"}}
      - {id: green, label: green, fact: My coat is green, words: [green coat, coat is green],
         thing: {name: a green coat, size: 95, cutout: "1F9E5", tint: "#35a546"}}
      - {id: yellow, label: yellow, fact: My coat is yellow, words: [yellow coat, coat is yellow],
         thing: {name: a yellow coat, size: 95, cutout: "1F9E5", tint: "#f7d417"}}
      - {id: purple, label: purple, fact: My coat is purple, words: [purple coat, coat is purple],
         thing: {name: a purple coat, size: 95, cutout: "1F9E5", tint: "#9147c9"}}

  - id: suitcase
    kind: item
    domain: Items
    subcategory: owned items
    question: "What colour is {name}'s suitcase?"
    wordings: ["Which colour of suitcase does {name} own?"]
    words: [suitcase, luggage]
    places: [bedroom, hallway, living room, kitchen, study, garage, workplace, street]
    cue_type: direct
    values:
      - {id: red, label: red, fact: My suitcase is red, words: [red suitcase, suitcase is red],
         thing: {name: a red suitcase, size: 62, cutout: "1F9F3", tint: "#e0342b", rests_on: ground}}
      - {id: blue, label: blue, fact: My suitcase is blue, words: [blue suitcase, suitcase is blue],
         thing: {name: a blue suitcase, size: 62, cutout: "1F9F3", tint: "#2f6fdc", rests_on: ground}}
      - {id: green, label: green, fact: My suitcase is green, words: [green suitcase, suitcase is green],
         thing: {name: a green suitcase, size: 62, cutout: "1F9F3", tint: "#35a546", rests_on: ground}}
      - {id: yellow, label: yellow, fact: My suitcase is yellow, words: [yellow suitcase, suitcase is yellow],
         thing: {name: a yellow suitcase, size: 62, cutout: "1F9F3", tint: "#f7d417", rests_on: ground}}
      - {id: purple, label: purple, fact: My suitcase is purple, words: [purple suitcase, suitcase is purple],
         thing: {name: a purple suitcase, size: 62, cutout: "1F9F3", tint: "#9147c9", rests_on: ground}}

  - id: chair
    kind: item
    domain: Items
    subcategory: owned items
    question: "What colour is {name}'s chair?"
    wordings: ["Which colour of chair does {name} own?"]
    words: [chair]
    places: [living room, kitchen, study, bedroom, bathroom, hallway, garage, workplace, garden, beach]
    cue_type: direct
    values:
      - {id: red, label: red, fact: My chair is red, words: [red chair, chair is red],
         thing: {name: a red chair, size: 85, cutout: "1FA91", tint: "#e0342b", rests_on: ground}}
      - {id: blue, label: blue, fact: My chair is blue, words: [blue chair, chair is blue],
         thing: {name: a blue chair, size: 85, cutout: "1FA91", tint: "#2f6fdc", rests_on: ground}}
      - {id: green, label: green, fact: My chair is green, words: [green chair, chair is green],
         thing: {name: a green chair, size: 85, cutout: "1FA91", tint: "#35a546", rests_on: ground}}
      - {id: yellow, label: yellow, fact: My chair is yellow, words: [yellow chair, chair is yellow],
         thing: {name: a yellow chair, size: 85, cutout: "1FA91", tint: "#f7d417", rests_on: ground}}
      - {id: purple, label: purple, fact: My chair is purple, words: [purple chair, chair is purple],
         thing: {name: a purple chair, size: 85, cutout: "1FA91", tint: "#9147c9", rests_on: ground}}

  - id: friend-job
    kind: person
    domain: Relationship
    subcategory: people
    question: "What job does {name}'s friend {other} have?"
    wordings: ["What does {name}'s friend {other} do for a living?"]
    places: [living room, kitchen, study, bedroom, table, hallway, garage, workplace, garden, park, street, beach,
             outdoors]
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
    places: [living room, kitchen, study, bedroom, table, hallway, garage, workplace, garden, park, street, beach,
             outdoors]
    values:
      - {id: programmer, label: a programmer, fact: "My cousin {other} works as a programmer", words: [programmer],
         thing: {name: a programmer, cutout: "1F9D1-200D-1F4BB", rests_on: frame}}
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
    places: [living room, kitchen, study, bedroom, table, hallway, garage, workplace, garden, park, street, beach,
             outdoors]
    values:
      - {id: police-officer, label: a police officer, fact: "My flatmate {other} works as a police officer",
         words: [police*], thing: {name: a police officer, cutout: "1F46E", rests_on: frame}}
      - {id: builder, label: a builder, fact: "My flatmate {other} works as a builder",
         words: [builder, construction worker], thing: {name: a construction worker, cutout: "1F477", rests_on: frame}}
      - {id: teacher, label: a teacher, fact: "My flatmate {other} works as a teacher", words: [teacher],
         thing: {name: a teacher at a blackboard, cutout: "1F9D1-200D-1F3EB", rests_on: frame}}
      - {id: welder, label: a welder, fact: "My flatmate {other} works as a welder", words: [welder, welding],
         thing: {name: a welder, cutout: "1F9D1-200D-1F3ED", rests_on: frame}}
      - {id: artist, label: an artist, fact: "My flatmate {other} works as an artist", words: [artist],
         thing: {name: an artist, cutout: "1F9D1-200D-1F3A8", rests_on: frame}}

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
    places: [living room, kitchen, study, bedroom, table, hallway, garage, workplace, garden, park, street, beach,
             outdoors]
    values:
      - {id: banker, label: a banker, fact: "My pen pal {other} works as a banker", words: [banker],
         thing: {name: a banker, cutout: "1F9D1-200D-1F4BC", rests_on: frame}}
      - {id: investigator, label: a private investigator, fact: "My pen pal {other} works as a private investigator",
         words: [investigator], thing: {name: a private investigator, cutout: "1F575", rests_on: frame}}
      - {id: waiter, label: a waiter, fact: "My pen pal {other} works as a waiter", words: [waiter, waitress],
         thing: {name: a waiter, cutout: "1F935", rests_on: frame}}
      - {id: performer, label: a street performer, fact: "My pen pal {other} works as a street performer",
         words: [street performer, juggl*], thing: {name: a street performer, cutout: "1F939", rests_on: frame}}
      - {id: lecturer, label: an academic, fact: "My pen pal {other} works as an academic",
         words: [academic, professor], thing: {name: an academic, cutout: "1F9D1-200D-1F393", rests_on: frame}}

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
    places: [living room, kitchen, study, bedroom, table, bathroom, hallway, garage, garden, park, outdoors]
    values:
      - {id: cat, label: a cat, fact: "My pet {other} is a cat", words: [cat, kitten, kitty, feline, purr*, meow*],
         thing: {name: a cat, size: 50, cutout: "1F408", rests_on: ground, labels: [cat]}}
      - {id: dog, label: a dog, fact: "My pet {other} is a dog", words: [dog, puppy, pup, canine, barking],
         thing: {name: a dog, size: 70, cutout: "1F415", rests_on: ground, labels: [dog]}}
      - {id: rabbit, label: a rabbit, fact: "My pet {other} is a rabbit", words: [rabbit, bunny],
         thing: {name: a rabbit, size: 38, cutout: "1F407", rests_on: ground}}
      - {id: tortoise, label: a tortoise, fact: "My pet {other} is a tortoise", words: [tortoise, turtle],
         thing: {name: a tortoise, size: 25, cutout: "1F422", rests_on: ground}}
      - {id: parrot, label: a parrot, fact: "My pet {other} is a parrot", words: [parrot, macaw, parakeet],
         thing: {name: a parrot, size: 33, cutout: "1F99C"}}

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
    places: [living room, kitchen, study, bedroom, table, bathroom, hallway, garage, garden, park, outdoors]
    values:
      - {id: hamster, label: a hamster, fact: "My rescued pet {other} is a hamster", words: [hamster],
         thing: {name: a hamster, size: 12, cutout: "1F439"}}
      - {id: hedgehog, label: a hedgehog, fact: "My rescued pet {other} is a hedgehog", words: [hedgehog],
         thing: {name: a hedgehog, size: 22, cutout: "1F994", rests_on: ground}}
      - {id: lizard, label: a lizard, fact: "My rescued pet {other} is a lizard", words: [lizard, gecko],
         thing: {name: a lizard, size: 25, cutout: "1F98E"}}
      - {id: duck, label: a duck, fact: "My rescued pet {other} is a duck", words: [duck, duckling, quack*],
         thing: {name: a duck, size: 45, cutout: "1F986", rests_on: ground}}
      - {id: rat, label: a rat, fact: "My rescued pet {other} is a rat", words: [rat],
         thing: {name: a rat, size: 24, cutout: "1F400"}}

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

  - id: sponsored
    kind: pet
    domain: Pets
    subcategory: pets
    question: "What kind of animal is {other}, whom {name} sponsors at a sanctuary?"
    wordings: ["Which animal is {name}'s sponsored {other}?"]
    places: [garden, park, outdoors]
    values:
      - {id: dog, label: a dog, fact: "My sponsored animal {other} is a dog", words: [dog, puppy, barking],
         thing: {name: a dog, size: 75, rests_on: ground, cutout: "1F415", labels: [dog]}}
      - {id: cat, label: a cat, fact: "My sponsored animal {other} is a cat", words: [cat, kitten, meow*],
         thing: {name: a cat, size: 50, rests_on: ground, cutout: "1F408", labels: [cat]}}
      - {id: horse, label: a horse, fact: "My sponsored animal {other} is a horse", words: [horse, pony],
         thing: {name: a horse, size: 220, rests_on: ground, cutout: "1F40E", labels: [horse]}}
      - {id: sheep, label: a sheep, fact: "My sponsored animal {other} is a sheep", words: [sheep, ewe],
         thing: {name: a sheep, size: 120, rests_on: ground, cutout: "1F411", labels: [sheep]}}
      - {id: bird, label: a bird, fact: "My sponsored animal {other} is a bird", words: [bird],
         thing: {name: a bird, size: 30, rests_on: ground, cutout: "1F426", labels: [bird]}}

  - id: sponsored-since
    kind: pet
    entity: sponsored
    domain: Pets
    subcategory: pets
    question: "For how long has {name} sponsored {other}?"
    wordings: ["How long ago did {name} start to sponsor {other}?"]
    values:
      - {id: three, label: three months, fact: "I have sponsored {other} for three months", words: [three months]}
      - {id: nine, label: nine months, fact: "I have sponsored {other} for nine months", words: [nine months]}
      - {id: eighteen, label: eighteen months, fact: "I have sponsored {other} for eighteen months",
         words: [eighteen months]}
      - {id: five, label: five years, fact: "I have sponsored {other} for five years", words: [five years]}
      - {id: seven, label: seven years, fact: "I have sponsored {other} for seven years", words: [seven years]}

  - id: sponsored-mark
    kind: pet
    entity: sponsored
    domain: Pets
    subcategory: pets
    question: "Which marking does {name}'s sponsored animal {other} have?"
    wordings: ["How can {name} tell {other} from the others at the sanctuary?"]
    values:
      - {id: blaze, label: a white forehead, fact: "My sponsored animal {other} has a white forehead",
         words: [white forehead]}
      - {id: limp, label: a slight limp, fact: "My sponsored animal {other} has a slight limp", words: [slight limp]}
      - {id: eye, label: a cloudy eye, fact: "My sponsored animal {other} has a cloudy eye", words: [cloudy eye]}
      - {id: tail, label: a stubby tail, fact: "My sponsored animal {other} has a stubby tail", words: [stubby tail]}
      - {id: chest, label: a speckled breast, fact: "My sponsored animal {other} has a speckled breast",
         words: [speckled breast]}

asides:
  # The lure says the same of someone else.
  - id: sister-move
    noun: city
    values: [Leeds, Bristol, Cardiff, Aberdeen, Sheffield]
    frame:
      subtype: person_owner_swap
      question: "Which city is {name}'s sister moving to?"
      fact: "My sister is moving to {value}"
      lure: "My brother is moving to {value}"
  - id: nephew-subject
    noun: school subject
    values: [physics, Latin, economics, sociology, algebra]
    frame:
      subtype: person_owner_swap
      question: "Which subject is {name}'s nephew failing?"
      fact: "My nephew is failing {value}"
      lure: "My neighbour's son is failing {value}"
  - id: borrowed
    noun: piece of kit
    values: [wheelbarrow, strimmer, pressure washer, extension lead, gazebo]
    frame:
      subtype: person_owner_swap
      question: "What has {name}'s neighbour borrowed?"
      fact: "My neighbour has borrowed my {value}"
      lure: "My brother has borrowed my {value}"
  - id: aunt-operation
    noun: medical topic
    values: [gallbladder, cataract, bunion, hernia, thyroid]
    frame:
      subtype: person_owner_swap
      question: "What kind of operation is {name}'s aunt waiting for?"
      fact: "My aunt is waiting for a {value} operation"
      lure: "My uncle is waiting for a {value} operation"
  - id: manager-transfer
    noun: branch
    values: [Swindon, Dundee, Norwich, Plymouth, Exeter]
    frame:
      subtype: person_owner_swap
      question: "Where is {name}'s manager being transferred to?"
      fact: "My manager is being transferred to {value}"
      lure: "My brother-in-law is being transferred to {value}"
  - id: school-play
    noun: stage part
    values: [pirate, wizard, scarecrow, mermaid, snowman]
    frame:
      subtype: person_owner_swap
      question: "Which part does {name}'s niece have in the school play?"
      fact: "My niece is the {value} in the school play"
      lure: "My colleague's daughter is the {value} in the school play"
  - id: off-sick
    noun: health topic
    values: [shingles, tonsillitis, bronchitis, sciatica, chickenpox]
    frame:
      subtype: person_owner_swap
      question: "What is {name}'s colleague off sick with?"
      fact: "My colleague is off sick with {value}"
      lure: "My sister is off sick with {value}"
  - id: brother-car
    noun: carmaker
    values: [Skoda, Volvo, Mazda, Peugeot, Subaru]
    frame:
      subtype: person_owner_swap
      question: "Which make of car has {name}'s brother just bought?"
      fact: "My brother has just bought a {value}"
      lure: "My uncle has just bought a {value}"
  - id: university-place
    noun: university
    values: [Durham, Warwick, Loughborough, Lancaster, Stirling]
    frame:
      subtype: person_owner_swap
      question: "At which university has {name}'s goddaughter got a place?"
      fact: "My goddaughter has got a place at {value}"
      lure: "My manager's son has got a place at {value}"
  - id: uncle-retiring
    noun: county
    values: [Cornwall, Norfolk, Dorset, Cumbria, Suffolk]
    frame:
      subtype: person_owner_swap
      question: "Which county is {name}'s uncle retiring to?"
      fact: "My uncle is retiring to {value}"
      lure: "My old boss is retiring to {value}"

  # The lure says the same of another thing.
  - id: crown
    noun: tooth
    values: [upper molar, lower molar, upper premolar, lower premolar, front tooth]
    frame:
      subtype: attribute_slot_swap
      question: "Which of {name}'s teeth needs a crown?"
      fact: "I need a crown on my {value}"
      lure: "I need a filling in my {value}"
  - id: worktop
    noun: stone
    values: [granite, quartz, slate, marble, terrazzo]
    frame:
      subtype: attribute_slot_swap
      question: "What is {name}'s new worktop made of?"
      fact: "My new worktop is made of {value}"
      lure: "My new doorstep is made of {value}"
  - id: curtains
    noun: fabric
    values: [velvet, taffeta, corduroy, chenille, damask]
    frame:
      subtype: attribute_slot_swap
      question: "Which fabric are {name}'s new curtains made of?"
      fact: "My new curtains are made of {value}"
      lure: "My new cushions are made of {value}"
  - id: heirloom
    noun: gemstone
    values: [garnet, sapphire, topaz, ruby, moonstone]
    frame:
      subtype: attribute_slot_swap
      question: "Which stone is in the ring that {name} inherited?"
      fact: "I inherited a ring with a {value} in it"
      lure: "I inherited a brooch with a {value} in it"
  - id: fridge
    noun: appliance brand
    values: [Bosch, Miele, Beko, Hotpoint, Zanussi]
    frame:
      subtype: attribute_slot_swap
      question: "Which brand is {name}'s new fridge?"
      fact: "My new fridge is a {value}"
      lure: "My new oven is a {value}"
  - id: wardrobe
    noun: wood
    values: [walnut, teak, mahogany, beech, birch]
    frame:
      subtype: attribute_slot_swap
      question: "Which wood is the wardrobe that {name} ordered?"
      fact: "I have ordered a {value} wardrobe"
      lure: "I have ordered a {value} sideboard"
  - id: savings
    noun: bank
    values: [Barclays, Santander, NatWest, Lloyds, HSBC]
    frame:
      subtype: attribute_slot_swap
      question: "Which bank has {name} opened a savings account with?"
      fact: "I have opened a savings account with {value}"
      lure: "I have opened a credit card account with {value}"
  - id: insurance
    noun: insurer
    values: [Aviva, Allianz, AXA, Hiscox, Ageas]
    frame:
      subtype: attribute_slot_swap
      question: "Who has {name} taken out home insurance with?"
      fact: "I have taken out home insurance with {value}"
      lure: "I have taken out life insurance with {value}"
  - id: parcel
    noun: market town
    values: [Doncaster, Luton, Wigan, Slough, Crewe]
    frame:
      subtype: attribute_slot_swap
      question: "Where did {name}'s missing parcel turn up?"
      fact: "My missing parcel turned up in {value}"
      lure: "My missing wallet turned up in {value}"
  - id: wallpaper
    noun: pattern
    values: [paisley, tartan, herringbone, gingham, houndstooth]
    frame:
      subtype: attribute_slot_swap
      question: "Which pattern of wallpaper has {name} picked?"
      fact: "I have picked a {value} wallpaper"
      lure: "I have picked a {value} rug"

  # The lure is about a neighbouring category.
  - id: broadband
    noun: broadband provider
    sibling: mobile network
    values: [Vodafone, TalkTalk, Plusnet, Virgin Media, Zen Internet]
    frame:
      subtype: category_type_swap
      question: "Who is {name}'s new {noun}?"
      fact: "My new {noun} is {value}"
      lure: "My new {sibling} is {value}"
  - id: grandfather
    noun: middle name
    sibling: surname
    values: [Stanley, Gordon, Russell, Leonard, Clifford]
    frame:
      subtype: category_type_swap
      question: "What was the {noun} of {name}'s grandfather?"
      fact: "My grandfather's {noun} was {value}"
      lure: "My grandfather's {sibling} was {value}"
  - id: first-school
    noun: primary school
    sibling: secondary school
    values: [Oakfield, Highgate, Westbrook, Fairview, Kingsmead]
    frame:
      subtype: category_type_swap
      question: "What was {name}'s {noun} called?"
      fact: "My {noun} was called {value}"
      lure: "My {sibling} was called {value}"
  - id: toothpaste
    noun: toothpaste
    sibling: mouthwash
    values: [spearmint, cinnamon, fennel, aniseed, eucalyptus]
    frame:
      subtype: category_type_swap
      question: "What does {name}'s new {noun} taste of?"
      fact: "My new {noun} tastes of {value}"
      lure: "My new {sibling} tastes of {value}"
  - id: quiz-team
    noun: quiz team
    sibling: family group chat
    values: [Badgers, Otters, Magpies, Herons, Ferrets]
    frame:
      subtype: category_type_swap
      question: "What is {name}'s {noun} called?"
      fact: "My {noun} is called the {value}"
      lure: "My {sibling} is called the {value}"
  - id: pharmacy
    noun: pharmacy
    sibling: dry cleaner
    values: [Albion Road, Cooper Lane, Granby Street, Priory Way, Tanner Row]
    frame:
      subtype: category_type_swap
      question: "Where is {name}'s new {noun}?"
      fact: "My new {noun} is on {value}"
      lure: "My new {sibling} is on {value}"
  - id: printer
    noun: printer
    sibling: monitor
    values: [Lenovo, Toshiba, Fujitsu, Samsung, Panasonic]
    frame:
      subtype: category_type_swap
      question: "Which brand is the {noun} that {name} bought second-hand?"
      fact: "I bought a second-hand {value} {noun}"
      lure: "I bought a second-hand {value} {sibling}"
  - id: nickname
    noun: nickname
    sibling: username
    values: [Titch, Sprout, Boffin, Nipper, Smudge]
    frame:
      subtype: category_type_swap
      question: "What was {name}'s {noun} as a teenager?"
      fact: "My {noun} as a teenager was {value}"
      lure: "My {sibling} as a teenager was {value}"
  - id: tree
    noun: tree
    sibling: hedge
    values: [hawthorn, hornbeam, yew, laurel, hazel]
    frame:
      subtype: category_type_swap
      question: "What kind of {noun} is blocking {name}'s light?"
      fact: "A {value} {noun} is blocking my light"
      lure: "A {value} {sibling} is blocking my light"
  - id: meeting-room
    noun: meeting room
    sibling: shared folder
    values: [Everest, Snowdon, Kilimanjaro, Matterhorn, Vesuvius]
    frame:
      subtype: category_type_swap
      question: "What is the {noun} of {name}'s team called?"
      fact: "My team's {noun} is called {value}"
      lure: "My team's {sibling} is called {value}"

  # The lure is neutral where the question is loaded.
  - id: phobia
    noun: creature
    values: [wasps, moths, pigeons, slugs, earwigs]
    frame:
      subtype: lexical_concept_swap
      question: "What is {name} terrified of?"
      fact: "I am terrified of {value}"
      lure: "I keep noticing {value}"
  - id: removals
    noun: removal firm
    values: [Brightmove, Cartwrights, Swiftvan, Haulwell, Packrite]
    frame:
      subtype: lexical_concept_swap
      question: "Which firm overcharged {name}?"
      fact: "I was overcharged by {value}"
      lure: "I was invoiced by {value}"
  - id: feud
    noun: garden feature
    values: [drainpipe, trellis, conifer, compost heap, water butt]
    frame:
      subtype: lexical_concept_swap
      question: "What is {name} feuding with a neighbour about?"
      fact: "I am feuding with a neighbour about the {value}"
      lure: "I was chatting with a neighbour about the {value}"
  - id: obsession
    noun: fad
    values: [genealogy, cryptocurrency, sourdough, astrology, geocaching]
    frame:
      subtype: lexical_concept_swap
      question: "What is {name}'s brother obsessed with?"
      fact: "My brother is obsessed with {value}"
      lure: "My brother was asking about {value}"
  - id: boycott
    noun: chain store
    values: [Argos, Primark, Ikea, Lidl, Aldi]
    frame:
      subtype: lexical_concept_swap
      question: "Which shop is {name} boycotting?"
      fact: "I am boycotting {value}"
      lure: "I live a long way from {value}"
  - id: got-lost
    noun: shopping town
    values: [Coventry, Milton Keynes, Telford, Basildon, Stevenage]
    frame:
      subtype: lexical_concept_swap
      question: "In which town did {name} get hopelessly lost?"
      fact: "I got hopelessly lost in {value}"
      lure: "I spent an afternoon in {value}"
  - id: regret
    noun: gadget
    values: [dehumidifier, air fryer, bread maker, trouser press, foot spa]
    frame:
      subtype: lexical_concept_swap
      question: "Which purchase does {name} regret?"
      fact: "I regret getting my {value}"
      lure: "I have just unboxed my {value}"
  - id: shouted-at
    noun: piece of admin
    values: [rota, timesheet, stocktake, handover, expense claim]
    frame:
      subtype: lexical_concept_swap
      question: "What did {name}'s manager shout about?"
      fact: "My manager shouted at me about the {value}"
      lure: "My manager spoke to me about the {value}"
  - id: nagging
    noun: personal matter
    values: [posture, overdraft, cholesterol, pension, eyesight]
    frame:
      subtype: lexical_concept_swap
      question: "What does {name}'s aunt nag about?"
      fact: "My aunt nags me about my {value}"
      lure: "My aunt once asked me about my {value}"
  - id: envy
    noun: home feature
    values: [conservatory, sauna, balcony, pantry, roof terrace]
    frame:
      subtype: lexical_concept_swap
      question: "What does {name} envy a colleague for?"
      fact: "I envy my colleague her {value}"
      lure: "My colleague showed me her {value}"

  # The lure says the opposite.
  - id: smell
    noun: smell
    values: [creosote, petrol, bleach, mothballs, varnish]
    frame:
      subtype: polarity_flip
      question: "Which smell does {name} hate?"
      fact: "I hate the smell of {value}"
      lure: "I love the smell of {value}"
  - id: niece-food
    noun: old-fashioned food
    values: [marzipan, liquorice, beetroot, custard, rhubarb]
    frame:
      subtype: polarity_flip
      question: "Which food does {name}'s niece loathe?"
      fact: "My niece loathes {value}"
      lure: "My niece loves {value}"
  - id: software
    noun: office software
    values: [PowerPoint, SharePoint, Salesforce, Jira, Trello]
    frame:
      subtype: polarity_flip
      question: "Which software does {name} dread using?"
      fact: "I dread using {value}"
      lure: "I enjoy using {value}"
  - id: bad-back
    noun: therapy
    values: [acupuncture, massage, osteopathy, hydrotherapy, reflexology]
    frame:
      subtype: polarity_flip
      question: "Which treatment made {name}'s back worse?"
      fact: "My back felt worse after the {value}"
      lure: "My back felt better after the {value}"
  - id: residents-vote
    noun: street improvement
    values: [bollards, speed bumps, floodlights, playground, CCTV]
    frame:
      subtype: polarity_flip
      question: "What did {name} vote against at the residents' meeting?"
      fact: "I voted against the {value} at the residents' meeting"
      lure: "I voted for the {value} at the residents' meeting"
  - id: work-test
    noun: training topic
    values: [fire safety, manual handling, data protection, safeguarding, cybersecurity]
    frame:
      subtype: polarity_flip
      question: "Which test did {name} fail at work?"
      fact: "I failed the {value} test at work"
      lure: "I passed the {value} test at work"
  - id: roofer
    noun: roofer
    values: [Pritchards, Dunmores, Ashworths, Kendricks, Lomax]
    frame:
      subtype: polarity_flip
      question: "Which roofer did {name}'s neighbour warn against?"
      fact: "My neighbour warned me against {value} for the roof"
      lure: "My neighbour recommended {value} to me for the roof"
  - id: former-home
    noun: former home town
    values: [Sunderland, Derby, Swansea, Carlisle, Ipswich]
    frame:
      subtype: polarity_flip
      question: "Where did {name} hate living?"
      fact: "I hated living in {value}"
      lure: "I loved living in {value}"
  - id: shares
    noun: listed company
    values: [Unilever, Nokia, Siemens, Heineken, Pfizer]
    frame:
      subtype: polarity_flip
      question: "On which company's shares did {name} lose money?"
      fact: "I lost money on my {value} shares"
      lure: "I made money on my {value} shares"
  - id: disliked-name
    noun: first name
    values: [Barnaby, Matilda, Rupert, Philippa, Cedric]
    frame:
      subtype: polarity_flip
      question: "Which name does {name}'s sister detest?"
      fact: "My sister detests the name {value}"
      lure: "My sister adores the name {value}"

  # The lure mentions the value, and nothing of the event.
  - id: leaving-present
    noun: gift
    values: [sundial, decanter, barometer, paperweight, hammock]
    frame:
      subtype: false_presupposition
      question: "What was {name} given as a leaving present?"
      fact: "I was given a {value} as a leaving present"
      lure: "I was admiring a {value} in a shop window"
  - id: raffle
    noun: prize
    values: [trampoline, duvet, dartboard, beanbag, doormat]
    frame:
      subtype: false_presupposition
      question: "What did {name} win in a raffle?"
      fact: "I won a {value} in a raffle"
      lure: "I have been shopping around for a {value}"
  - id: broken-bone
    noun: joint
    values: [collarbone, kneecap, wrist, ankle, elbow]
    frame:
      subtype: false_presupposition
      question: "What did {name} break as a child?"
      fact: "I broke my {value} as a child"
      lure: "I have a bruise on my {value}"
  - id: pickpocket
    noun: European city
    values: [Barcelona, Prague, Marseille, Budapest, Antwerp]
    frame:
      subtype: false_presupposition
      question: "In which city was {name} pickpocketed?"
      fact: "I was pickpocketed in {value}"
      lure: "I was sent a postcard from {value}"
  - id: jury
    noun: kind of court case
    values: [burglary, fraud, forgery, blackmail, smuggling]
    frame:
      subtype: false_presupposition
      question: "What kind of trial did {name} sit on the jury for?"
      fact: "I sat on the jury in a {value} trial"
      lure: "I heard about a {value} trial on the news"
  - id: refund
    noun: small appliance
    values: [toaster, hairdryer, doorbell, shredder, heated blanket]
    frame:
      subtype: false_presupposition
      question: "What did {name} get a refund for?"
      fact: "I got a refund for my {value}"
      lure: "I finally found the manual for my {value}"
  - id: local-radio
    noun: local issue
    values: [bypass, flooding, landfill, wind farm, potholes]
    frame:
      subtype: false_presupposition
      question: "What was {name} interviewed about on local radio?"
      fact: "I was interviewed on local radio about the {value}"
      lure: "I got a leaflet through the door about the {value}"
  - id: school-prize
    noun: school activity
    values: [debating, elocution, pottery, arithmetic, metalwork]
    frame:
      subtype: false_presupposition
      question: "What did {name} win a prize for at school?"
      fact: "I won a prize for {value} at school"
      lure: "I had {value} lessons at school"
  - id: job-offer
    noun: city abroad
    values: [Dubai, Singapore, Geneva, Auckland, Vancouver]
    frame:
      subtype: false_presupposition
      question: "In which city was {name} once offered a job?"
      fact: "I was once offered a job in {value}"
      lure: "I have an old classmate in {value}"
  - id: bitten
    noun: farm animal
    values: [goose, donkey, llama, swan, goat]
    frame:
      subtype: false_presupposition
      question: "Which animal once bit {name}?"
      fact: "I was once bitten by a {value}"
      lure: "I was once photographed with a {value}"

  # The lure tells the same of another occasion.
  - id: wedding-outfit
    noun: garment
    values: [waistcoat, blazer, velour jacket, turtleneck, pinstripe suit]
    frame:
      subtype: event_context_swap
      question: "What did {name} wear to a wedding?"
      fact: "I wore my {value} to a wedding"
      lure: "I wore my {value} to a graduation"
  - id: karaoke
    noun: karaoke song
    values: [Wonderwall, Jolene, Mamma Mia, Delilah, Hey Jude]
    frame:
      subtype: event_context_swap
      question: "Which song did {name} sing at the office party?"
      fact: "I sang {value} at the office party"
      lure: "I sang {value} at my aunt's anniversary party"
  - id: street-party
    noun: party food
    values: [flapjacks, samosas, quiche, trifle, scones]
    frame:
      subtype: event_context_swap
      question: "What did {name} take to the street party?"
      fact: "I took some {value} to the street party"
      lure: "I took some {value} to a housewarming"
  - id: left-behind
    noun: accessory
    values: [keyring, earmuffs, thermos, wristwatch, sunglasses]
    frame:
      subtype: event_context_swap
      question: "What did {name} leave behind at a funeral?"
      fact: "I left my {value} behind at a funeral"
      lure: "I left my {value} behind at a conference"
  - id: interview
    noun: workplace topic
    values: [teamwork, punctuality, overtime, relocation, multitasking]
    frame:
      subtype: event_context_swap
      question: "What was {name} asked about at a job interview?"
      fact: "I was asked about {value} at my job interview"
      lure: "I was asked about {value} at my annual review"
  - id: spill
    noun: condiment
    values: [gravy, ketchup, soy sauce, vinegar, mayonnaise]
    frame:
      subtype: event_context_swap
      question: "What did {name} spill at a christening?"
      fact: "I spilled {value} down my front at a christening"
      lure: "I spilled {value} down my front at a retirement do"
  - id: bumped-into
    noun: old acquaintance
    values: [headmaster, landlady, scoutmaster, lodger, postman]
    frame:
      subtype: event_context_swap
      question: "Who did {name} bump into at the market?"
      fact: "I bumped into my old {value} at the market"
      lure: "I bumped into my old {value} at the cinema"
  - id: birthday-present
    noun: present
    values: [dressing gown, penknife, doorstop, nutcracker, shoehorn]
    frame:
      subtype: event_context_swap
      question: "What did {name} get as a birthday present?"
      fact: "I got a {value} for my birthday"
      lure: "I got a {value} for Christmas"
  - id: party-game
    noun: party game
    values: [charades, bingo, Pictionary, Scrabble, Cluedo]
    frame:
      subtype: event_context_swap
      question: "Which game did {name} play on New Year's Eve?"
      fact: "I played {value} on New Year's Eve"
      lure: "I played {value} on a work away day"
  - id: jumble-sale
    noun: second-hand find
    values: [birdcage, typewriter, footstool, hatstand, lampshade]
    frame:
      subtype: event_context_swap
      question: "What did {name} pick up at a jumble sale?"
      fact: "I picked up a {value} at a jumble sale"
      lure: "I picked up a {value} at an auction"

  # Arrangements that can change, for questions on conflicts.
  - id: reunion
    noun: spa town
    values: [Harrogate, Buxton, Ludlow, Malvern, Kendal]
    arrangement:
      fact: "My school reunion is going to be in {value}"
      claim: "{name}'s school reunion is going to be in {value}"
  - id: wedding-venue
    noun: wedding venue
    values: [Ashdown Manor, Belvoir Hall, Crofton Mill, Dene Abbey, Elmley Court]
    arrangement:
      fact: "My colleague is getting married at {value}"
      claim: "{name}'s colleague is getting married at {value}"
  - id: boiler-service
    noun: heating firm
    values: [Heatwise, Warmline, Flamecare, Thermex, Cosyhome]
    arrangement:
      fact: "My boiler is being replaced by {value}"
      claim: "{name}'s boiler is being replaced by {value}"
  - id: training-day
    noun: satellite town
    values: [Watford, Croydon, Bolton, Woking, Stockport]
    arrangement:
      fact: "My training day is going to be in {value}"
      claim: "{name}'s training day is going to be in {value}"
  - id: brother-present
    noun: keepsake
    values: [a hip flask, a bottle opener, a money clip, a tiepin, a paper knife]
    arrangement:
      fact: "My birthday present to my brother is going to be {value}"
      claim: "{name}'s birthday present to their brother is going to be {value}"
  - id: party-theme
    noun: party theme
    values: [unicorns, superheroes, robots, astronauts, Vikings]
    arrangement:
      fact: "The theme of my niece's party is going to be {value}"
      claim: "The theme of {name}'s niece's party is going to be {value}"
  - id: gap-year
    noun: country
    values: [Peru, Ghana, Norway, Vietnam, Uruguay]
    arrangement:
      fact: "My godson is spending his gap year in {value}"
      claim: "{name}'s godson is spending his gap year in {value}"
  - id: eye-test
    noun: eye specialist
    values: [Dr Okafor, Dr Lindqvist, Dr Banerjee, Dr Moreau, Dr Kowalski]
    arrangement:
      fact: "My eye test is going to be with {value}"
      claim: "{name}'s eye test is going to be with {value}"
  - id: office-move
    noun: part of a building
    values: [the annexe, the mezzanine, the basement, the east wing, the portakabin]
    arrangement:
      fact: "My team at work is moving to {value}"
      claim: "{name}'s team at work is moving to {value}"
  - id: sofa
    noun: furniture shop
    values: [Loomhouse, Nestwell, Hearthside, Plumpton, Settlers]
    arrangement:
      fact: "I am getting my new sofa from {value}"
      claim: "{name} is getting a new sofa from {value}"
  - id: project-name
    noun: code name
    values: [Kestrel, Juniper, Obsidian, Tundra, Zephyr]
    arrangement:
      fact: "My next project at work is going to be called {value}"
      claim: "{name}'s next project at work is going to be called {value}"
  - id: placement
    noun: workplace
    values: [the brewery, the foundry, the aquarium, the vineyard, the sawmill]
    arrangement:
      fact: "My nephew's work placement is going to be at {value}"
      claim: "{name}'s nephew's work placement is going to be at {value}"
  - id: guest-hotel
    noun: hotel
    values: [the Grosvenor, the Belmont, the Carlton, the Marlborough, the Regency]
    arrangement:
      fact: "I am putting my visitors up at {value}"
      claim: "{name} is putting visitors up at {value}"
  - id: collection-charity
    noun: charity
    values: [Oxfam, Unicef, WaterAid, Mencap, Greenpeace]
    arrangement:
      fact: "The money from my team's fundraiser is going to {value}"
      claim: "The money from {name}'s team's fundraiser is going to {value}"
  - id: family-dish
    noun: buffet dish
    values: [the coleslaw, the pavlova, the meringues, the fruit punch, the sausage rolls]
    arrangement:
      fact: "I am bringing {value} to the family get-together"
      claim: "{name} is bringing {value} to the family get-together"
  - id: mentor
    noun: mentor
    values: [Mrs Whitlock, Mr Adeyemi, Ms Fairbairn, Mr Castellano, Ms Nakamura]
    arrangement:
      fact: "My mentor at work is going to be {value}"
      claim: "{name}'s mentor at work is going to be {value}"
  - id: front-path
    noun: paving
    values: [gravel, cobbles, flagstones, tarmac, concrete]
    arrangement:
      fact: "My front path is being laid with {value}"
      claim: "{name}'s front path is being laid with {value}"
  - id: theatre
    noun: stage show
    values: [Macbeth, Evita, Pygmalion, The Mousetrap, Les Miserables]
    arrangement:
      fact: "I am taking my aunt to see {value}"
      claim: "{name} is taking their aunt to see {value}"

  # Errands that recur, for questions on time and counts.
  - id: flat-viewings
    noun: suburb
    values: [Clifton, Redland, Didsbury, Headingley, Jesmond]
    errand:
      done: "I viewed a flat in {value}"
      dropped: "I cancelled my viewing of a flat in {value}"
      how_many: "How many flats did {name} view?"
      which: "Where was the {order} flat that {name} viewed?"
      when: "On which date did {name} view the flat in {value}?"
      words: [viewed, viewing]
  - id: window-quotes
    noun: window firm
    values: [Clearpane, Sashworks, Glazewell, Brightframe, Panecraft]
    errand:
      done: "I got a quote for new windows from {value}"
      dropped: "I withdrew my request for a quote for new windows from {value}"
      how_many: "How many quotes for new windows did {name} get?"
      which: "Which firm gave {name} the {order} quote for new windows?"
      when: "On which date did {name} get the quote from {value}?"
      words: [quote]
  - id: care-homes
    noun: residence
    values: [Rosebank, Larchwood, Meadowcroft, Fernleigh, Willowdene]
    errand:
      done: "I looked round a care home called {value} for a relative"
      dropped: "I called off my visit to a care home called {value}"
      how_many: "How many care homes did {name} look round?"
      which: "Which was the {order} care home that {name} looked round?"
      when: "On which date did {name} look round {value}?"
      words: [care home]
  - id: invitations
    noun: family friend
    values: [Winifred, Humphrey, Rosalind, Percival, Marjorie]
    errand:
      done: "I posted an invitation to {value}"
      dropped: "I decided against sending an invitation to {value}"
      how_many: "How many invitations did {name} post?"
      which: "Who did {name} post the {order} invitation to?"
      when: "On which date did {name} post the invitation to {value}?"
      words: [invitation]
  - id: clear-out
    noun: piece of furniture
    values: [futon, bookcase, bunk bed, dressing table, recliner]
    errand:
      done: "I sold my old {value} in my clear-out"
      dropped: "I decided to keep my old {value} after all in my clear-out"
      how_many: "How many things did {name} sell in the clear-out?"
      which: "What was the {order} thing that {name} sold in the clear-out?"
      when: "On which date did {name} sell the old {value}?"
      words: [my clear-out, sold]
  - id: subscriptions
    noun: online service
    values: [Dropbox, LinkedIn, Patreon, Evernote, Grammarly]
    errand:
      done: "I cancelled my {value} subscription"
      dropped: "I decided to keep my {value} subscription after all"
      how_many: "How many subscriptions did {name} cancel?"
      which: "Which was the {order} subscription that {name} cancelled?"
      when: "On which date did {name} cancel the {value} subscription?"
      words: [subscription]
  - id: returns
    noun: item of clothing
    values: [dungarees, pyjamas, anorak, fleece, chinos]
    errand:
      done: "I sent back the {value} from my mail order"
      dropped: "I decided to keep the {value} from my mail order"
      how_many: "How many things from the mail order did {name} send back?"
      which: "What was the {order} thing from the mail order that {name} sent back?"
      when: "On which date did {name} send back the {value}?"
      words: [mail order]
  - id: repairs
    noun: fitting
    values: [letterbox, banister, skylight, thermostat, guttering]
    errand:
      done: "I had my {value} repaired"
      dropped: "I called off the repair of my {value}"
      how_many: "How many things did {name} have repaired?"
      which: "What was the {order} thing that {name} had repaired?"
      when: "On which date did {name} have the {value} repaired?"
      words: [repair*]
  - id: mattresses
    noun: bed shop
    values: [Slumberline, Dreamwell, Restmore, Snugfield, Dozeley]
    errand:
      done: "I tried out a mattress at {value}"
      dropped: "I dropped my plan to try out a mattress at {value}"
      how_many: "At how many shops did {name} try out a mattress?"
      which: "Which was the {order} shop where {name} tried out a mattress?"
      when: "On which date did {name} try out a mattress at {value}?"
      words: [mattress]
  - id: applications
    noun: official document
    values: [passport, postal vote, residence permit, birth certificate, tax rebate]
    errand:
      done: "I sent off my application for a {value}"
      dropped: "I decided against sending off my application for a {value}"
      how_many: "How many applications did {name} send off?"
      which: "What did {name} send off the {order} application for?"
      when: "On which date did {name} send off the application for a {value}?"
      words: [application]

# For the asides that an extension adds without a frame of their own.
frames:
  - subtype: person_owner_swap
    question: "Which {noun} does {name}'s neighbour {other} like best?"
    fact: "My neighbour {other}'s favourite {noun} is {value}"
    lure: "My own favourite {noun} is {value}"
  - subtype: attribute_slot_swap
    question: "Which {noun} did {name} save an article about?"
    fact: "I saved an article about {value}"
    lure: "I saved a video about {value}"
  - subtype: category_type_swap
    question: "Which {noun} does {name} like best?"
    fact: "My favourite {noun} is {value}"
    lure: "My favourite {sibling} is {value}"
  - subtype: lexical_concept_swap
    question: "Which {noun} is {name} sick of hearing about?"
    fact: "I am sick of hearing about {value}"
    lure: "I was just hearing about {value}"
  - subtype: polarity_flip
    question: "Which {noun} has {name} gone off?"
    fact: "I have gone off {value}"
    lure: "I have grown fond of {value}"
  - subtype: false_presupposition
    question: "Which {noun} did {name} lose a bet about?"
    fact: "I lost a bet about {value}"
    lure: "I was wondering about {value}"
  - subtype: event_context_swap
    question: "Which {noun} did {name} get talking about at a wedding?"
    fact: "At a wedding I got talking about {value}"
    lure: "At a reunion I got talking about {value}"

clutter:
  living room:
    - {name: a bowl, size: 16, labels: [bowl]}
    - {name: a spoon, size: 17, cutout: "1F944", labels: [spoon]}
    - {name: an envelope, size: 22, cutout: "2709"}
    - {name: a framed picture, size: 25, cutout: "1F5BC"}
    - {name: an empty jar, size: 13, cutout: "1FAD9"}
    - {name: a cardboard box, size: 40, rests_on: ground, cutout: "1F4E6"}
    - {name: shopping bags, size: 40, rests_on: ground, cutout: "1F6CD"}
    - {name: a waste bin, size: 35, rests_on: ground, cutout: "1F5D1"}
  kitchen:
    - {name: a bowl, size: 16, labels: [bowl]}
    - {name: a spoon, size: 17, cutout: "1F944", labels: [spoon]}
    - {name: a fork, size: 19, labels: [fork]}
    - {name: an empty jar, size: 13, cutout: "1FAD9"}
    - {name: a salt shaker, size: 10, cutout: "1F9C2"}
    - {name: a sponge, size: 11, cutout: "1F9FD"}
    - {name: a bucket, size: 30, rests_on: ground, cutout: "1FAA3"}
    - {name: a waste bin, size: 35, rests_on: ground, cutout: "1F5D1"}
    - {name: a cardboard box, size: 40, rests_on: ground, cutout: "1F4E6"}
  study:
    - {name: a bowl, size: 16, labels: [bowl]}
    - {name: a spoon, size: 17, cutout: "1F944", labels: [spoon]}
    - {name: an envelope, size: 22, cutout: "2709"}
    - {name: a folder, size: 31, cutout: "1F4C1"}
    - {name: a framed picture, size: 25, cutout: "1F5BC"}
    - {name: a waste bin, size: 35, rests_on: ground, cutout: "1F5D1"}
    - {name: a cardboard box, size: 40, rests_on: ground, cutout: "1F4E6"}
  bedroom:
    - {name: a bowl, size: 16, labels: [bowl]}
    - {name: a spoon, size: 17, cutout: "1F944", labels: [spoon]}
    - {name: a framed picture, size: 25, cutout: "1F5BC"}
    - {name: an envelope, size: 22, cutout: "2709"}
    - {name: a torch, size: 18, cutout: "1F526"}
    - {name: an empty jar, size: 13, cutout: "1FAD9"}
    - {name: a cardboard box, size: 40, rests_on: ground, cutout: "1F4E6"}
    - {name: shopping bags, size: 40, rests_on: ground, cutout: "1F6CD"}
    - {name: a waste bin, size: 35, rests_on: ground, cutout: "1F5D1"}
  table:
    - {name: a bowl, size: 16, labels: [bowl]}
    - {name: a spoon, size: 17, cutout: "1F944", labels: [spoon]}
    - {name: a fork, size: 19, labels: [fork]}
    - {name: an empty jar, size: 13, cutout: "1FAD9"}
    - {name: a salt shaker, size: 10, cutout: "1F9C2"}
    - {name: an envelope, size: 22, cutout: "2709"}
    - {name: a battery, size: 5, cutout: "1F50B"}
    - {name: a framed picture, size: 25, cutout: "1F5BC"}
    - {name: a roll of paper, size: 12, cutout: "1F9FB"}
  bathroom:
    - {name: a toothbrush, size: 19, cutout: "1FAA5", labels: [toothbrush]}
    - {name: a bowl, size: 16, labels: [bowl]}
    - {name: a roll of paper, size: 12, cutout: "1F9FB"}
    - {name: a sponge, size: 11, cutout: "1F9FD"}
    - {name: an empty jar, size: 13, cutout: "1FAD9"}
    - {name: a bucket, size: 30, rests_on: ground, cutout: "1FAA3"}
    - {name: a waste bin, size: 35, rests_on: ground, cutout: "1F5D1"}
  hallway:
    - {name: an empty jar, size: 13, cutout: "1FAD9"}
    - {name: an envelope, size: 22, cutout: "2709"}
    - {name: a framed picture, size: 25, cutout: "1F5BC"}
    - {name: a torch, size: 18, cutout: "1F526"}
    - {name: a cardboard box, size: 40, rests_on: ground, cutout: "1F4E6"}
    - {name: shopping bags, size: 40, rests_on: ground, cutout: "1F6CD"}
    - {name: a broom, size: 120, rests_on: ground, cutout: "1F9F9"}
  garage:
    - {name: an empty jar, size: 13, cutout: "1FAD9"}
    - {name: a torch, size: 18, cutout: "1F526"}
    - {name: a sponge, size: 11, cutout: "1F9FD"}
    - {name: a battery, size: 5, cutout: "1F50B"}
    - {name: a bucket, size: 30, rests_on: ground, cutout: "1FAA3"}
    - {name: a cardboard box, size: 40, rests_on: ground, cutout: "1F4E6"}
    - {name: a ladder, size: 180, rests_on: ground, cutout: "1FA9C"}
    - {name: a broom, size: 120, rests_on: ground, cutout: "1F9F9"}
  workplace:
    - {name: a folder, size: 31, cutout: "1F4C1"}
    - {name: an envelope, size: 22, cutout: "2709"}
    - {name: a battery, size: 5, cutout: "1F50B"}
    - {name: a waste bin, size: 35, rests_on: ground, cutout: "1F5D1"}
    - {name: a cardboard box, size: 40, rests_on: ground, cutout: "1F4E6"}
  garden:
    - {name: an empty jar, size: 13, cutout: "1FAD9"}
    - {name: a torch, size: 18, cutout: "1F526"}
    - {name: a bucket, size: 30, rests_on: ground, cutout: "1FAA3"}
    - {name: a large stone, size: 35, rests_on: ground, cutout: "1FAA8"}
    - {name: fallen leaves, size: 25, rests_on: ground, cutout: "1F342"}
    - {name: a broom, size: 120, rests_on: ground, cutout: "1F9F9"}
    - {name: a ladder, size: 180, rests_on: ground, cutout: "1FA9C"}
  park:
    - {name: a bench, size: 150, rests_on: ground, labels: [bench]}
    - {name: a fire hydrant, size: 75, rests_on: ground, labels: [fire hydrant]}
    - {name: a large stone, size: 35, rests_on: ground, cutout: "1FAA8"}
    - {name: fallen leaves, size: 25, rests_on: ground, cutout: "1F342"}
    - {name: a feather, size: 15, rests_on: ground, cutout: "1FAB6"}
    - {name: a waste bin, size: 35, rests_on: ground, cutout: "1F5D1"}
  street:
    - {name: a fire hydrant, size: 75, rests_on: ground, labels: [fire hydrant]}
    - {name: a parking meter, size: 140, rests_on: ground, labels: [parking meter]}
    - {name: a bench, size: 150, rests_on: ground, labels: [bench]}
    - {name: a road barrier, size: 120, rests_on: ground, cutout: "1F6A7"}
    - {name: a postbox, size: 130, rests_on: ground, cutout: "1F4EE"}
    - {name: a cardboard box, size: 40, rests_on: ground, cutout: "1F4E6"}
    - {name: a waste bin, size: 35, rests_on: ground, cutout: "1F5D1"}
    - {name: fallen leaves, size: 25, rests_on: ground, cutout: "1F342"}
  beach:
    - {name: a large stone, size: 35, rests_on: ground, cutout: "1FAA8"}
    - {name: a seashell, size: 10, rests_on: ground, cutout: "1F41A"}
    - {name: a feather, size: 15, rests_on: ground, cutout: "1FAB6"}
    - {name: fallen leaves, size: 25, rests_on: ground, cutout: "1F342"}
  outdoors:
    - {name: a large stone, size: 35, rests_on: ground, cutout: "1FAA8"}
    - {name: fallen leaves, size: 25, rests_on: ground, cutout: "1F342"}
    - {name: a feather, size: 15, rests_on: ground, cutout: "1FAB6"}
    - {name: a bucket, size: 30, rests_on: ground, cutout: "1FAA3"}
    - {name: a bench, size: 150, rests_on: ground, labels: [bench]}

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
