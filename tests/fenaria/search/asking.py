from tests.pages import words


def search(table, person, typed, **more):
    return person.get(table.url("search"), {"q": typed, **more})


def titles(table, person, typed, **more):
    return [words(each) for each in search(table, person, typed, **more).select("#results b")]
