"""Sends the night's actions, as its page does."""


def body(rig, action, **fields):
    state = rig.state
    seen = (
        {}
        if action in ("pick", "sit-out", "come-back", "handles", "paid", "ask-rebuy")
        else {"night": state["night_number"], "step": state["night_step"]}
    )
    return {"action": action, **seen, **fields}


def send(who, action, **fields):
    return who.post("/api/night", json=body(who.rig, action, **fields))


def do(who, action, **fields):
    response = send(who, action, **fields)
    assert response.status_code == 200, response.json
    return response.json["night"]


def lines(night, key="settlement"):
    """Such as "Bo Ann 13.00 paid"."""
    return [
        " ".join([each["from"], each["to"], each["amount"], *(done for done in ("paid", "carried") if each[done])])
        for each in night[key]
    ]


def start(host, kind="cash", names=("Ann", "Bo", "Cy"), **fields):
    return do(host, "start", date="2026-12-25", kind=kind, names=list(names), **fields)
