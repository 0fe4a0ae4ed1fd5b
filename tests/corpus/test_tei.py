"""TEI gives the author's words as edited, and of a play what is spoken."""

import pytest

from bayesattrib import InputError, count_corpus

PLAY = """
<castList><castItem>Pilot</castItem></castList>
<div type="dedication"><p>My lord</p></div>
<div type="prologue"><head>Prologue</head><l>Attend</l></div>
<div type="act"><head>Act one</head><argument><p>A storm</p></argument><stage>Enter Pilot</stage>
<sp><speaker>Pilot</speaker><l>Read<stage>aside</stage>this</l><signed>Yours ever</signed></sp>
<trailer>Finis</trailer></div>"""


def tei(body, prolog="", header=""):
    return (
        f'{prolog}<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader>Edited{header}</teiHeader>'
        f"<text><front><p>Preface</p></front><body>{body}</body><back>Index</back></text></TEI>"
    )


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("<l>To be</l><l>or n<hi>o</hi>t<note>a gloss</note>to<!-- x --></l>", "to be or not to"),
        ("a <choice>\n<sic>bote</sic>\n<corr>boat</corr><corr>boot</corr></choice>", "a boat"),
        ("<choice><unclear>sail</unclear><unclear>soil</unclear></choice>s", "sails"),
        ("<choice><orig>vp</orig><sic>pv</sic></choice>", "vp"),
        ("<app><rdg>was</rdg><lem>is</lem></app> so", "is so"),
        ("<app><rdg>one</rdg><wit>A</wit><rdg>two</rdg></app> oar", "one oar"),
        ("<app><rdgGrp><rdg>x</rdg></rdgGrp><rdgGrp><lem>an</lem></rdgGrp></app> oar", "an oar"),
        ("<app><lem/><rdg>the</rdg></app> oar", "oar"),
        ("an oar <app from='#a'><rdg>ore</rdg></app>", "an oar"),
        ("<subst>\n<del>never</del>\n<add>ever</add></subst>more", "evermore"),
        ("so <surplus>so</surplus> <metamark>move up</metamark> far", "so far"),
        ("<abbr>Q.<expan><ex>Quintus</ex></expan></abbr>", "quintus"),
        ("<expan><abbr>C.</abbr><ex>Gaius</ex></expan>", "gaius"),
        ("<expan><abbr>opust</abbr><ex>opus est</ex></expan>", "opus est"),
        ("<expan><abbr>imp</abbr><ex>erator</ex></expan>", "imperator"),
        ("arma<expan>\n <am>q;</am>\n <ex>que</ex>\n</expan>", "armaque"),
        ("<cit><quote>so said</quote><bibl>Verg. A. 1</bibl></cit> he", "so said he"),
        ("<name>Ben</name>’s <title>Log</title>s, a <q>no</q>'s end", "ben's logs a no's end"),
        (
            "<persName>\n<surname>Gunn</surname>\n</persName>'s <title>Log</title>It",
            "gunn's log it",
        ),
        ("<forename>Ben</forename><surname>Gunn</surname> said<q>no</q>", "ben gunn said no"),
        ("<w>I</w><w>do</w>\n<w>n't</w> <w join='right'>a</w> <w>way</w>", "i don't away"),
        ("har-\n <lb break='no'/>bour", "harbour"),
        ("har<g ref='char:EOLhyphen'/>\n<pb/>\nbour", "harbour"),
        ("har-<lb/>\n<fw>bour</fw>\n<pb/>\n<fw>Ships</fw>\nbour, a harbour", "harbour a harbour"),
        ("a b<gap reason='illegible'>\n<desc>x</desc>\n</gap>at's oar, th● end", "a oar end"),
        ("an<gap reason='illegible' extent='2 words'/>oar<gap reason='lost'/>so", "an oar so"),
        ("<figure><head>Plate one</head></figure><head>Dawn</head><p>We row</p>", "dawn we row"),
        ("<div type='edition'>navis</div><div type='translation'>ship</div>", "navis"),
        ("<div type='translation'>ship</div><div type='notes'>sic</div>", "ship"),
        ("<p xml:id='a'>one</p><p xml:id='a'>two</p>", "one two"),
        (PLAY, "attend read this yours ever"),
    ],
)
def test_the_edited_reading(words_in, body, words):
    assert words_in("a.xml", tei(body)) == words


def test_what_the_options_keep_and_skip(words_in, saved):
    assert "act one a storm enter pilot pilot read aside" in words_in(
        "a.xml", tei(PLAY), keep_notes=True
    )
    corpus = saved("a.xml", tei("he said <q>no</q> twice"), skip_quotes=True)
    pairs = count_corpus(corpus, pair_tokens=["he", "said", "twice"]).table("pairs")
    assert list(pairs) == ["* twice", "he said", "said *"]


def test_a_novel_with_a_scene_in_it_keeps_its_headings(words_in):
    body = "<head>One</head><p>a</p><p>b</p><p>c</p><sp><speaker>Ben</speaker><p>d</p></sp>"
    assert words_in("a.xml", tei(body)) == "one a b c d"


def test_an_apparatus_that_only_points_at_the_text(words_in):
    header = "<variantEncoding method='location-referenced'/>"
    assert words_in("a.xml", tei("oar <app><rdg>ore</rdg></app>", header=header)) == "oar"


@pytest.mark.parametrize(
    "prolog",
    [
        "",
        '<!DOCTYPE TEI SYSTEM "tei2.dtd">',
        '<!DOCTYPE TEI PUBLIC "-//X" "x.dtd" [<!ENTITY % P PUBLIC "-//Y" "y.dtd"> %P;]>',
    ],
)
def test_standard_entities_need_no_dtd(words_in, prolog):
    page = tei("C&aelig;sar&mdash;na&iuml;f &amp; so", prolog, header="&funder.NEH;")
    assert words_in("a.xml", page) == "cæsar naïf so"


def test_an_unknown_entity_costs_its_word_with_a_notice(saved):
    corpus = saved("a.xml", tei("one t&odd;o three"))
    assert list(count_corpus(corpus).table()) == ["one", "three"]
    assert "undefined entity" in corpus.notices[0]


def test_xml_reads_its_own_entities_and_no_other_file(words_in, tmp_path):
    assert words_in("a.xml", '<!DOCTYPE a [<!ENTITY eth "mine">]><a>all &eth;</a>') == "all mine"
    (other := tmp_path / "other.dtd").write_text('<!ENTITY x "elsewhere"> <!broken')
    assert words_in("a.xml", f'<!DOCTYPE a SYSTEM "{other.as_uri()}"><a>so &x;</a>') == "so"
    page = f'<!DOCTYPE a [<!ENTITY x SYSTEM "{other.as_uri()}">]><a>so &x;</a>'
    with pytest.raises(InputError, match=r"a\.xml.*not a readable XML"):
        words_in("a.xml", page)


def test_beta_code_is_greek(saved):
    body = "<p xml:lang='grc'>h( <hi>nau=s</hi> <foreign xml:lang='la'>navis</foreign> plei=</p>"
    corpus = saved("a.xml", tei(body + "<p xml:lang='grc'>naus</p>"))
    assert corpus.texts["a.xml"].split() == ["ἡ", "ναῦς", "navis", "πλεῖ", "naus"]
    assert corpus.notices == ("Read the Beta Code in a.xml as Greek.",)


@pytest.mark.parametrize(
    "page",
    [
        "<ETS><HEADER>no</HEADER><IDG>no</IDG><TEXT><FRONT>no</FRONT><BODY><P>f∣ür dich</P></BODY>"
        "</TEXT></ETS>",
        '<FictionBook><body><p>für dich</p></body><body name="notes">no</body></FictionBook>',
        b'<?xml version="1.0" encoding="ISO-8859-1"?><a><x>f\xfcr</x><x>dich</x></a>',
    ],
)
def test_other_xml(words_in, page):
    assert words_in("a.xml", page) == "für dich"


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        ("<alto><String CONTENT='oar'/></alto>", "ALTO"),
        ("<PcGts><Unicode>oar</Unicode></PcGts>", "PAGE XML"),
        ("<a>" * 300 + "deep" + "</a>" * 300, r"limit on depth, 256\)$"),
        ("<a>\n<b></a>", "line 2"),
    ],
    ids=range(4),
)
def test_xml_that_is_refused(words_in, page, cause):
    with pytest.raises(InputError, match=rf"a\.xml: .*{cause}"):
        words_in("a.xml", page)
