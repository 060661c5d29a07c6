from engines import Hosted

ENGINES = {"hosted": Hosted}


def bill(engine, text: str):
    reply = engine.ask(text)
    return engine.cost_of(reply)
