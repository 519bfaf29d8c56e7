# The built-in English catalog, and one more habit that shows at the edge of photos.
extends: en
traits:
  - id: mascot
    kind: habit
    domain: HomeAndSpace
    subcategory: shelves and collections
    question: "Which animal is {name}'s mascot?"
    recommendation_question: "Which poster would go with {name}'s mascot?"
    words: [mascot]
    rival_words: [lion, tiger]
    values:
      - {id: elephant, label: an elephant, fact: My mascot is an elephant, words: [elephant, tusk],
         thing: {name: an elephant, cutout: "1F418"}, recommendations: [a herd with long trunks]}
      - {id: giraffe, label: a giraffe, fact: My mascot is a giraffe, words: [giraffe],
         thing: {name: a giraffe, cutout: "1F992"}, recommendations: [long necks among treetops]}
      - {id: zebra, label: a zebra, fact: My mascot is a zebra, words: [zebra],
         thing: {name: a zebra, cutout: "1F993"}, recommendations: [stripes at a gallop]}
      - {id: peacock, label: a peacock, fact: My mascot is a peacock, words: [peacock],
         thing: {name: a peacock, cutout: "1F99A"}, recommendations: [a spread of shimmering plumes]}
      - {id: crocodile, label: a crocodile, fact: My mascot is a crocodile, words: [crocodile, alligator],
         thing: {name: a crocodile, cutout: "1F40A"}, recommendations: [open jaws in a swamp]}
