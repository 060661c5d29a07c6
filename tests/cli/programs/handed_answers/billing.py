from engines import Hosted

ENGINES = {"hosted": Hosted}


def bill(engine, text: str):
    return engine.cost_of(engine.ask(text))
