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


def each(night, key):
    return {player["name"]: player[key] for player in night["players"]}


def index_of(host, words):
    """Of the latest entry in the record that has these words."""
    return next(line["index"] for line in host.client.get("/api/night/record").json[::-1] if words in line["text"])


def pot(host, winner, loser, cents):
    """In full tracking, each of the two puts that in, or all that they have. Gives the hand's number."""

    def play(table):
        if table.play.is_over:
            table.next_hand()
        moves = [("bet", cents), ("call",)]
        while moves:
            (player,) = table.play.action.to_act
            table.edit.move(player, *moves.pop(0) if player in (winner, loser) else ["fold"])

    host.rig.do(play)
    answer = host.act("award", winners=[winner])
    assert answer.status_code == 200, answer.json
    return answer.json["hand"]


def award(host, hand, winner=None):
    """Corrects an earlier hand. With no winner it takes the last correction back."""
    page = f"/api/history/hands/{hand}"
    change = {"edits": [{"action": "award", "winners": [winner]}]} if winner else {"take_back": True}
    answer = host.post(page, json={"revision": host.client.get(page).json["revision"], "save": True, **change})
    assert answer.status_code == 200, answer.json
    return host.rig.state["night"]


def close(host, **counts):
    """Any who are not named cash out their tracked stack."""
    for player in host.rig.state["night"]["players"]:
        if player["table"]:
            do(host, "cash-out", name=player["name"], amount=counts.get(player["name"], player["stack"]))
    return do(host, "close")


def tick(who, line, **fields):
    """Such as "Bo Ann 13"."""
    payer, payee, amount = line.replace("The box", "The_box").split()
    return do(who, "paid", payer=payer.replace("_", " "), payee=payee.replace("_", " "), amount=amount, **fields)
