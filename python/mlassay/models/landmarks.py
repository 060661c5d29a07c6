"""Vision's landmark_detection, for a list of famous places."""

from .common_labels import all_labels, prompt
from .hub import Hub
from .pictures import corners, read_picture
from .question import Json, Question, present
from .vocabulary import Vocabulary, mid_of
from .zero_shot import ZeroShot

# Model-labelled, with latitude and longitude to about a kilometre.
PLACES = {
    "Acropolis of Athens": (37.97, 23.73),
    "Angkor Wat": (13.41, 103.87),
    "Arc de Triomphe": (48.87, 2.30),
    "Big Ben": (51.50, -0.12),
    "Brandenburg Gate": (52.52, 13.38),
    "Brooklyn Bridge": (40.71, -74.00),
    "Buckingham Palace": (51.50, -0.14),
    "Burj Khalifa": (25.20, 55.27),
    "Chichen Itza": (20.68, -88.57),
    "Christ the Redeemer": (-22.95, -43.21),
    "CN Tower": (43.64, -79.39),
    "Colosseum": (41.89, 12.49),
    "Eiffel Tower": (48.86, 2.29),
    "Empire State Building": (40.75, -73.99),
    "Forbidden City": (39.92, 116.39),
    "Golden Gate Bridge": (37.82, -122.48),
    "Grand Canyon": (36.10, -112.11),
    "Great Pyramid of Giza": (29.98, 31.13),
    "Great Wall of China": (40.43, 116.57),
    "Hagia Sophia": (41.01, 28.98),
    "Hollywood Sign": (34.13, -118.32),
    "Leaning Tower of Pisa": (43.72, 10.40),
    "London Eye": (51.50, -0.12),
    "Louvre Museum": (48.86, 2.34),
    "Machu Picchu": (-13.16, -72.55),
    "Mount Fuji": (35.36, 138.73),
    "Mount Rushmore": (43.88, -103.46),
    "Neuschwanstein Castle": (47.56, 10.75),
    "Niagara Falls": (43.08, -79.07),
    "Notre-Dame de Paris": (48.85, 2.35),
    "Petra": (30.33, 35.44),
    "Petronas Twin Towers": (3.16, 101.71),
    "Sagrada Familia": (41.40, 2.17),
    "Saint Basil's Cathedral": (55.75, 37.62),
    "Space Needle": (47.62, -122.35),
    "St. Peter's Basilica": (41.90, 12.45),
    "Statue of Liberty": (40.69, -74.04),
    "Stonehenge": (51.18, -1.83),
    "Sydney Opera House": (-33.86, 151.22),
    "Taj Mahal": (27.18, 78.04),
    "The White House": (38.90, -77.04),
    "Times Square": (40.76, -73.99),
    "Tokyo Tower": (35.66, 139.75),
    "Tower Bridge": (51.51, -0.08),
    "Trevi Fountain": (41.90, 12.48),
    "United States Capitol": (38.89, -77.01),
}

# A place must beat all the others and every everyday label ("Bridge", "Tower") by this share.
LEAST = 0.8


class Landmarks:
    def __init__(self, hub: Hub) -> None:
        self._model, self.name = hub.load("LANDMARKS", ZeroShot)

    def knows(self, label: str, vocabulary: Vocabulary | None) -> bool:
        return label.casefold() in map(str.casefold, PLACES)

    def answer(self, question: Question) -> Json:
        picture = read_picture(question)
        texts = [prompt(name) for name in [*PLACES, *all_labels()]]
        chances = self._model.logits(self._model.look(picture), texts).softmax(0).tolist()
        annotations = [
            {
                "mid": mid_of(name, None),
                "description": name,
                "score": round(chance, 6),
                "boundingPoly": {"vertices": corners([0, 0, *picture.size])},
                "locations": [{"latLng": {"latitude": latitude, "longitude": longitude}}],
            }
            for (name, (latitude, longitude)), chance in zip(PLACES.items(), chances, strict=False)
            if chance >= LEAST
        ]
        return present(landmarkAnnotations=annotations)
