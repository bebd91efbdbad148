import pytest

from tests.documents.samples import find, html, texts


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("<div><sup>$</sup><span>19</span><span>.50</span><span>/seat</span></div>", ["$19.50/seat"]),
        ("<div><div>€</div><div>19</div><div>per month</div></div>", ["€19 per month"]),
        ("<div><span>Team</span><span>$19</span><span>monthly</span></div>", ["Team $19 monthly"]),
        ("<p><span>Cus</span><span>tomer data is <b>en</b>crypted</span></p>", ["Customer data is encrypted"]),
        ("<p>Acme GmbH<br>Hauptweg 1<br>Bonn</p>", ["Acme GmbH", "Hauptweg 1", "Bonn"]),
        (
            "<p>Whatever plan you are on, we promise that we do not<br>sell your records.</p>",
            ["Whatever plan you are on, we promise that we do not sell your records."],
        ),
        ("<h1>Safe<br>by design</h1>", ["Safe by design"]),
        ("<p>en&shy;cryp&#8203;ted&nbsp;\u202eﬁles\x1b&#7;&#0;</p>", ["encrypted files\ufffd"]),
        ("<script>var a</script><style>p{}</style><!-- no --><p>Text <img alt='logo'>only</p>", ["Text only"]),
    ],
)
def test_inline_text(body, expected):
    assert texts(html(body)) == expected


@pytest.mark.parametrize(
    "attributes",
    [
        "hidden",
        'aria-hidden="true"',
        'style="DISPLAY : none"',
        'style="visibility:hidden"',
        'style="opacity:0"',
        'style="font-size:0"',
        'style="height:0;overflow:hidden"',
        'style="position:absolute;left:-9999px"',
        'style="color:#fff;background:#fff"',
        'style="background-color:white;color:white"',
        'class="sr-only"',
        'class="hidden"',
        'class="d-none"',
        'class="ghost"',
        'id="gone"',
    ],
)
def test_hidden_text_is_left_out(attributes):
    body = (
        f"<header><button aria-expanded=false>Menu</button></header><div {attributes}>We hold every certificate.</div>"
    )
    assert texts(html(body, "<style>.ghost, #gone { display: none }</style>")) == ["Menu"]


@pytest.mark.parametrize("tag", ["template", "noscript", "dialog", "textarea"])
def test_elements_that_show_nothing(tag):
    assert texts(html(f"<p>Shown.</p><{tag}>We hold every certificate.</{tag}>")) == ["Shown."]


@pytest.mark.parametrize(
    "wrapper",
    [
        "<details><summary>Backups</summary>{}</details>",
        '<div role="tabpanel" hidden>{}</div>',
        '<div class="faq-answer" style="display:none">{}</div>',
        '<h3><button aria-expanded="false">Backups</button></h3><div hidden>{}</div>',
        '<h3>Any backups?</h3><div class="hidden">{}</div>',
        '<div class="accordion"><div aria-hidden="true">{}</div></div>',
        '<div data-state="closed" hidden>{}</div>',
        '<div hidden="until-found">{}</div>',
        '<div class="hidden md:block">{}</div>',
        '<div style="opacity:0;transform:translateY(9px)">{}</div>',
        '<div data-w-id="1" style="opacity:0">{}</div>',
        '<div aria-hidden="true"><main>{}</main></div>',
        '<style>.sheet{{display:none}} .sheet.on{{display:block}}</style><div class="sheet">{}</div>',
        '<style>@media print{{.wide{{display:none}}}}</style><div class="wide">{}</div>',
    ],
)
def test_text_that_is_only_folded_away_is_kept(wrapper):
    assert "Copies are made nightly." in texts(html(wrapper.format("Copies are made nightly.")))


def test_a_passage_runs_across_only_what_the_markup_itself_hides():
    sentence = "<p>Keys <span {}>secret</span> rotate yearly.</p>"
    assert texts(html(sentence.format("hidden"))) == ["Keys rotate yearly."]
    assert texts(html(sentence.format('class="hidden"'))) == ["Keys", "rotate yearly."]
    assert texts(html(f'<div role="tabpanel" hidden>{sentence.format("hidden")}</div>')) == ["Keys", "rotate yearly."]


@pytest.mark.parametrize(
    "old", ["<del>$30</del>", "<s>$30</s>", '<b class="line-through">$30</b>', '<i class="was">$30</i>']
)
def test_struck_text(old):
    document = html(f"<p>Now {old}<span>$20</span></p>", "<style>.was{text-decoration:line-through}</style>")
    assert document.text == "Now $30 $20"
    assert [document.text[start:end] for start, end in document.struck] == ["$30"]


@pytest.mark.parametrize(
    ("icon", "symbol"),
    [
        ('<i class="fa-solid fa-circle-check"></i>', "✓ "),
        ('<i class="bi bi-x-circle" aria-hidden="true"></i>', "✗ "),
        ('<img src="/a/5f3a9c0d11_tick-green.svg">', "✓ "),
        ('<svg aria-label="Not included"></svg>', "✗ "),
        ('<svg><path d="M20 6 9 17l-5-5"/></svg>', "✓ "),
        ('<svg><use href="#icon-cross"/></svg>', "✗ "),
        ('<svg></svg><span class="sr-only">No</span>', "✗ "),
        ("✅ ", "✓ "),
        ('<i class="icon-1x1 translate-x-1 no-underline"></i>', ""),
        ('<img src="shield-check.svg" alt="No more waiting">', ""),
        ('<img src="team-1200x630.png" alt="Our non-profit">', ""),
        ('<i class="fa fa-check" style="display:none"></i>', ""),
    ],
)
def test_icons(icon, symbol):
    assert texts(html(f"<ul><li>{icon}Audit log</li></ul>")) == [f"{symbol}Audit log"]


def test_the_cross_that_closes_a_banner_denies_nothing():
    assert "✗" not in html('<div><div class="icon-close"></div><div>Audit logs are here.</div></div>').text


def test_links():
    document = html(
        '<p>First. Read <a href="dpa#s1">our <b>DPA</b></a> before you sign.</p><p><a href="/sla">SLA</a></p>'
        '<a href="javascript:go()">Go</a><a href="http://[">Bad</a>'
        '<div hidden><a href="/trust"><img alt="Trust"></a></div>',
        '<base href="/docs/"><link rel="alternate" hreflang="DE" href="/de/">',
    )
    assert [(link.url, link.text, link.passage, link.language) for link in document.links] == [
        ("https://acme.example/docs/dpa#s1", "our DPA", 1, None),
        ("https://acme.example/sla", "SLA", 2, None),
        ("https://acme.example/trust", "Trust", None, None),
        ("https://acme.example/de/", "", None, "de"),
    ]
    assert find(document, "SLA").is_link
    assert not find(document, "DPA").is_link


@pytest.mark.parametrize(
    ("content", "target"),
    [("0; URL='/new'", "https://acme.example/new"), ("900;url=/logout", None), ("5", None), ("0;javascript:x", None)],
)
def test_meta_refresh(content, target):
    assert html("", f'<meta http-equiv="Refresh" content="{content}">').refresh_url == target


def test_title_and_site_name():
    document = html("", '<title> Terms\n| Acme\x1b</title><meta property="og:site_name" content="Acme">')
    assert (document.title, document.site_name) == ("Terms | Acme", "Acme")
