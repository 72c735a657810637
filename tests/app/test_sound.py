from tableside.app.sound import Choice, Sound, Speaker

TV, OTHER_TV, PHONE = Speaker("a", "tv"), Speaker("b", "tv"), Speaker("c", "host")


def test_the_first_tv_plays_until_it_goes_or_the_host_picks_a_screen(tmp_path):
    now = 0
    sound = Sound(tmp_path, lambda: now)
    assert [sound.speaker(each) for each in (None, PHONE, TV, OTHER_TV, TV)] == [None, PHONE, TV, TV, TV]
    now = 20
    assert [sound.speaker(each) for each in (OTHER_TV, PHONE)] == [TV, TV]
    now = 30
    assert [sound.speaker(each) for each in (OTHER_TV, TV)] == [OTHER_TV, OTHER_TV]
    sound.choose(Choice(screen=PHONE.screen))
    assert sound.speaker(TV) == PHONE
    now = 50
    assert sound.speaker(TV) == OTHER_TV


def test_the_choice_outlasts_a_restart_and_a_spoilt_file_is_the_default(tmp_path):
    Sound(tmp_path).choose(Choice(level="alerts"))
    assert Sound(tmp_path).choice.level == "alerts"
    (tmp_path / "sound.json").write_bytes(b"\0\0")
    assert Sound(tmp_path).choice.level == "voice"
