"""Where Google's labels differ from a picture's main subjects. bench/label_habits.py prints both tables."""

# Google names these whenever they are in view, and a zero-shot model ranks them far below the subject. Each is given if
# it fits the picture this many standard deviations better than the average label.
IN_VIEW = {
    "Plant": 1.75, "Tree": 1.0, "Flower": 2.0, "Insect": 2.25, "Dish": 2.75, "Motor vehicle": 1.5, "Building": 1.5,
    "Art": 1.5, "Water": 1.5, "Sky": 0.5, "Wheel": 1.75, "Grass": 1.0, "Terrestrial plant": 0.75,
    "Flowering plant": 1.75, "Beak": 3.0, "Feather": 2.0, "Ingredient": 1.75, "Cuisine": 2.0, "Facade": 2.0,
    "Lake": 1.75, "Cloud": 0.75, "Tire": 1.75, "Terrestrial animal": 2.25, "Machine": 2.25, "Font": 0.5, "Wood": 1.5,
    "Landscape": 3.0, "Natural landscape": 2.75, "City": 1.25, "Asphalt": 2.25, "Window": 2.5, "Pattern": 2.0,
    "Rectangle": 1.0,
}  # fmt: skip

# Google gives these for less than this share of the pictures that they fit.
SELDOM_SHARE = 0.15
SELDOM = {"Clothing", "Furniture", "Mammal", "Sports", "Uniform", "Wildlife"}
