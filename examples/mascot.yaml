# The built-in English catalog, and one more habit that shows at the edge of photos.
extends: en
traits:
  - id: mascot
    kind: habit
    domain: WorkAndLearning
    subcategory: workspace
    question: "Which animal is {name}'s desk mascot?"
    recommendation_question: "Which poster would go with {name}'s desk mascot?"
    words: [mascot]
    rival_words: [lion, tiger]
    places: [study, workplace]
    cue_type: direct
    values:
      - {id: elephant, label: an elephant, fact: My desk mascot is an elephant, words: [elephant, tusk],
         thing: {name: a toy elephant, size: 15, cutout: "1F418"}, recommendations: [a herd with long trunks]}
      - {id: giraffe, label: a giraffe, fact: My desk mascot is a giraffe, words: [giraffe],
         thing: {name: a toy giraffe, size: 20, cutout: "1F992"}, recommendations: [long necks among treetops]}
      - {id: zebra, label: a zebra, fact: My desk mascot is a zebra, words: [zebra],
         thing: {name: a toy zebra, size: 14, cutout: "1F993"}, recommendations: [stripes at a gallop]}
      - {id: penguin, label: a penguin, fact: My desk mascot is a penguin, words: [penguin],
         thing: {name: a toy penguin, size: 12, cutout: "1F427"}, recommendations: [a huddle on the Antarctic ice]}
      - {id: crocodile, label: a crocodile, fact: My desk mascot is a crocodile, words: [crocodile, alligator],
         thing: {name: a toy crocodile, size: 20, cutout: "1F40A"}, recommendations: [open jaws in a swamp]}
