import pytest


def write_settings(home, text):
    home.mkdir()
    (home / "ipsomun.toml").write_text(text, encoding="utf-8")


def test_the_environment_beats_the_file_key_by_key(home, monkeypatch, request):
    write_settings(home, "\ufeff[analysis]\nshards = 3\nuser_words = ['내돈내산']\n")
    monkeypatch.setenv("IPSOMUN_ANALYSIS__SHARDS", "5")
    analysis = request.getfixturevalue("workspace").settings.analysis
    assert (analysis.shards, analysis.user_words) == (5, ["내돈내산"])


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("[analysis]\nshard = 3", "Unknown setting analysis.shard. Did you mean analysis.shards?"),
        ("[analisys]\nshards = 3", "Unknown setting analisys"),
        ("[analysis]\nshards = 0", "analysis.shards"),
        ("[ranking]\nmethod = 'best'", "ranking.method"),
        ("[analysis", "not valid UTF-8 TOML"),
        ("[notices]\nsmtp_password = 'hunter2'", "IPSOMUN_NOTICES__SMTP_PASSWORD"),
    ],
)
def test_a_bad_file_is_named(home, cli, text, named):
    write_settings(home, text)
    ran = cli("product", "list")
    assert ran.code == 1
    assert named in ran.err
    assert "hunter2" not in ran.err


@pytest.mark.parametrize(
    ("name", "value", "named"),
    [
        ("IPSOMUN_ANALYSIS__SHARDS", "hunter2", "analysis.shards"),
        ("IPSOMUN_ANALYSIS__SHRDS", "2", "analysis.shrds"),
        ("IPSOMUN_ANALYSYS__SHARDS", "2", "Did you mean IPSOMUN_ANALYSIS__SHARDS?"),
        ("IPSOMUN_ANALYSIS__USER_WORDS", "[hunter2", "IPSOMUN_ANALYSIS__USER_WORDS"),
        ("IPSOMUN_WAREHOUSE_URL", "hunter2", "IPSOMUN_WAREHOUSE_URL"),
        ("IPSOMUN_WAREHOUSE_URL", "mysql://me:hunter2@127.0.0.1/x", "cannot be mysql"),
    ],
)
def test_a_bad_variable_is_named_without_its_value(cli, monkeypatch, name, value, named):
    monkeypatch.setenv(name, value)
    ran = cli("product", "list")
    assert ran.code == 1
    assert named in ran.err
    assert "hunter2" not in ran.err


def test_a_database_that_refuses_is_one_message_without_the_password(cli, monkeypatch, postgresql):
    monkeypatch.setenv("IPSOMUN_WAREHOUSE_URL", f"postgresql://me:hunter2@127.0.0.1:{postgresql.port}/none")
    ran = cli("product", "list")
    assert ran.err.startswith("Error: The warehouse could not be used")
    assert "hunter2" not in ran.err


@pytest.mark.parametrize("typed", ["a@example.com, b@example.com", '["a@example.com", "b@example.com"]'])
def test_a_list_in_the_environment_is_plain_or_json(monkeypatch, request, typed):
    monkeypatch.setenv("IPSOMUN_NOTICES__EMAIL_TO", typed)
    monkeypatch.setenv("IPSOMUN_CRAWL__REVIEW_STARS", "1,2")
    settings = request.getfixturevalue("workspace").settings
    assert settings.notices.email_to == ["a@example.com", "b@example.com"]
    assert settings.crawl.review_stars == [1, 2]
