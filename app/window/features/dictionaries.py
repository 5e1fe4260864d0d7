from app.window.feature import Feature


class Dictionaries(Feature):
    pass
