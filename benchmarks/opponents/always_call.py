def act(view):
    return "call"
