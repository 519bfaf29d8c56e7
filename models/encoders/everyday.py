"""What else a part of a photo may show. A verifier that knew only the requested names would have to pick one."""

SCENERY = (
    "an empty wall and floor",
    "grass, sand or sky",
    "a plain background",
    "random static noise",
    "a blurry photo",
    "a room with furniture",
    "a kitchen counter",
    "a table top",
    "a window",
    "a picture on a wall",
    "trees and a fence",
    "a road",
)
THINGS = tuple(
    f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"
    for nouns in (
        "person, hand, dog, cat, bird, farm animal, toy, ball",
        "chair, bench, sofa, bed, cushion, lamp, clock, vase, potted plant, candle, basket, box, bin",
        "bottle, jar, cup, glass, bowl, plate of food, pan, spoon, knife, kitchen appliance, sink, toilet, towel",
        "cake, sandwich",
        "book, sheet of paper, pen, screen, phone, remote control, computer keyboard, tool, brush",
        "bag, suitcase, umbrella, shoe, hat, jacket",
        "car, bicycle, boat, street sign, traffic light, fire hydrant, stone",
    )
    for noun in nouns.split(", ")
)
