"""The everyday labels that a zero-shot model chooses among, and which are kinds of which. Model-labelled.

The list is fixed, so an answer can't depend on what a program looks for.
"""

import functools

# Evidence for "Person", but Google no longer names a gender.
UNSAID = {"Man", "Woman", "Boy", "Girl"}

# A picture with a label on the right also has the one on the left. "Animal" heads none: Google seldom says it.
_KINDS = {
    "Plant": (
        "Tree, Flower, Grass, Houseplant, Leaf, Cactus, Fern, Moss, Shrub, Terrestrial plant, Groundcover, Vegetation"
    ),
    "Tree": ("Palm tree, Pine, Christmas tree, Trunk, Branch, Forest"),
    "Flower": ("Rose, Tulip, Daisy, Dandelion, Sunflower, Lily, Orchid, Petal, Bouquet, Flowering plant"),
    "Bird": (
        "Chicken, Duck, Goose, Swan, Owl, Eagle, Parrot, Penguin, Sparrow, Seabird, Songbird, Hummingbird, "
        "Pigeons and doves, Flamingo, Ostrich, Beak, Feather"
    ),
    "Arthropod": ("Insect, Spider, Crab, Lobster, Scorpion"),
    "Insect": ("Butterfly, Moth, Bee, Ant, Beetle, Ladybug, Dragonfly, Grasshopper, Caterpillar, Fly"),
    "Mammal": (
        "Carnivore, Horse, Cattle, Sheep, Goat, Pig, Deer, Elephant, Giraffe, Zebra, Camel, Rabbit, Squirrel, Rodent, "
        "Hamster, Primate, Monkey, Kangaroo, Whale, Dolphin, Hippopotamus, Rhinoceros, Antelope"
    ),
    "Carnivore": ("Dog, Cat, Lion, Tiger, Leopard, Bear, Panda, Fox, Wolf, Raccoon, Otter"),
    "Dog": ("Puppy"),
    "Cat": ("Kitten"),
    "Reptile": ("Snake, Lizard, Turtle, Crocodile"),
    "Fish": ("Shark, Goldfish"),
    "Food": (
        "Fruit, Vegetable, Baked goods, Dessert, Meat, Seafood, Fast food, Dish, Cheese, Egg, Rice, Nut, Ingredient, "
        "Cuisine, Snack"
    ),
    "Fruit": (
        "Apple, Banana, Orange, Lemon, Pear, Pineapple, Grape, Strawberry, Watermelon, Peach, Mango, Cherry, "
        "Pomegranate, Avocado, Citrus"
    ),
    "Vegetable": (
        "Tomato, Carrot, Potato, Bell pepper, Broccoli, Cabbage, Cucumber, Onion, Pumpkin, Lettuce, Corn, Garlic"
    ),
    "Baked goods": ("Bread, Cake, Cookie, Doughnut, Muffin, Croissant, Pie"),
    "Dessert": ("Ice cream, Chocolate, Candy, Cake"),
    "Meat": ("Steak, Sausage, Bacon"),
    "Fast food": ("Pizza, Hamburger, Hot dog, French fries, Sandwich, Taco"),
    "Dish": ("Pasta, Noodle, Salad, Soup, Sushi, Pancake, Curry"),
    "Drink": ("Coffee, Tea, Beer, Wine, Juice, Cocktail, Milk, Soft drink"),
    "Vehicle": ("Motor vehicle, Bicycle, Train, Watercraft, Aircraft, Land vehicle, Cart"),
    "Motor vehicle": ("Car, Bus, Truck, Motorcycle, Van, Tractor, Ambulance, Tank"),
    "Car": ("Taxi, Sports car, Police car"),
    "Train": ("Locomotive, Tram"),
    "Watercraft": ("Boat, Ship"),
    "Boat": ("Canoe, Sailboat"),
    "Aircraft": ("Airplane, Helicopter, Hot air balloon"),
    "Building": ("House, Skyscraper, Church, Castle, Temple, Mosque, Palace, Tower, Lighthouse, Barn, Factory, Facade"),
    "Furniture": ("Chair, Table, Couch, Bed, Desk, Shelf, Bench, Cabinetry, Bookcase"),
    "Clothing": ("T-shirt, Shirt, Trousers, Shorts, Dress, Skirt, Outerwear, Suit, Swimwear, Uniform, Sock, Sweater"),
    "Trousers": ("Jeans"),
    "Outerwear": ("Jacket, Coat, Hoodie"),
    "Footwear": ("Shoe, Boot, Sandal"),
    "Shoe": ("Sneakers, High heels"),
    "Hat": ("Cap, Sun hat"),
    "Bag": ("Backpack, Handbag, Suitcase, Plastic bag"),
    "Jewellery": ("Necklace, Ring, Earrings"),
    "Person": ("Man, Woman, Child, Baby, Crowd, People"),
    "Musical instrument": (
        "Guitar, Piano, Violin, Drum, Trumpet, Saxophone, Flute, Accordion, Cello, Harp, Banjo, Trombone"
    ),
    "Sports equipment": ("Ball, Racket, Skateboard, Surfboard, Ski, Dumbbell"),
    "Sports": ("Football, Basketball, Baseball, Tennis, Golf, Volleyball, Swimming, Running, Cycling, Skiing"),
    "Gadget": ("Mobile phone, Computer, Camera, Headphones, Remote control"),
    "Computer": ("Laptop, Tablet computer"),
    "Home appliance": ("Refrigerator, Washing machine, Microwave oven, Oven, Toaster, Stove, Vacuum cleaner"),
    "Tableware": ("Plate, Bowl, Cup, Mug, Fork, Spoon, Wine glass, Teapot"),
    "Bottle": ("Plastic bottle, Glass bottle, Water bottle"),
    "Plastic": ("Plastic bottle, Plastic bag"),
    "Glass": ("Glass bottle"),
    "Metal": ("Tin can, Aluminum can, Aluminium foil"),
    "Paper": ("Newspaper, Envelope, Document, Receipt"),
    "Cardboard": ("Carton"),
    "Money": ("Coin, Banknote"),
    "Tool": ("Hammer, Screwdriver, Wrench, Scissors, Drill, Saw, Shovel"),
    "Weapon": ("Gun, Sword"),
    "Gun": ("Rifle, Handgun"),
    "Toy": ("Doll, Teddy bear, Lego"),
    "Art": ("Painting, Sculpture, Drawing, Graffiti, Statue"),
    "Fire": ("Flame, Wildfire, Bonfire, Campfire"),
    "Water": ("Lake, Sea, River, Waterfall, Ocean, Pond, Swimming pool, Underwater"),
    "Sky": ("Cloud, Sunset, Rainbow, Moon"),
    "Wheel": ("Tire"),
    "Room": ("Kitchen, Bedroom, Bathroom, Living room, Office, Classroom"),
}
_OTHER_THINGS = (
    "Animal, Wildlife, Pet, Terrestrial animal, Frog, Snail, Jellyfish, Starfish, Coral, Mushroom, Bridge, Fountain, "
    "Fence, Door, Stairs, Roof, Tent, Flag, Traffic light, Traffic sign, Street light, Fire hydrant, Fireworks, "
    "Fireplace, Candle, Lamp, Lighting, Clock, Watch, Glasses, Sunglasses, Helmet, Scarf, Glove, Tie, Belt, Mask, "
    "Umbrella, Wallet, Book, Pen, Poster, Map, Box, Basket, Barrel, Bucket, Jar, Vase, Flowerpot, Waste container, "
    "Waste, Battery, Knife, Frying pan, Television, Computer keyboard, Computer mouse, Printer, Telephone, "
    "Microphone, Loudspeaker, Audio equipment, Machine, Robot, Mirror, Picture frame, Curtain, Pillow, Towel, Toilet, "
    "Sink, Bathtub, Toothbrush, Cosmetics, Medicine, Cigarette, Key, Lock, Chain, Rope, Balloon, Kite, Gift, "
    "Wheelchair, Ladder, Rocket"
)
_SCENES_AND_LOOKS = (
    "Face, Hand, Hair, Eye, Beard, Smile, Selfie, Tattoo, Wedding, Party, Concert, Dance, Cartoon, Logo, Screenshot, "
    "Diagram, Handwriting, Text, Font, Wood, Textile, Leather, Brick, Concrete, Rock, Sand, Soil, Snow, Ice, Rain, "
    "Fog, Smoke, Lightning, Night, Mountain, Beach, Desert, Field, Garden, Park, Farm, Landscape, Natural landscape, "
    "Nature, City, Street, Road, Asphalt, Restaurant, Supermarket, Stadium, Airport, Window, Wall, Floor, Twig, "
    "Pattern, Rectangle, Circle, Darkness, White, Black, Grey, Red, Green, Blue, Yellow, Pink, Purple, Brown"
)


def things() -> list[str]:
    """The labels that could have a box around them."""
    kinds = [name for names in _KINDS.values() for name in names.split(", ")]
    return list(dict.fromkeys([*_KINDS, *kinds, *_OTHER_THINGS.split(", ")]))


def all_labels() -> list[str]:
    return list(dict.fromkeys([*things(), *_SCENES_AND_LOOKS.split(", ")]))


@functools.cache
def with_broader(label: str) -> frozenset[str]:
    parents = [parent for parent, names in _KINDS.items() if label in names.split(", ")]
    return frozenset([label]).union(*map(with_broader, parents))


def prompt(label: str) -> str:
    return f"a photo of {label.lower()}."
