"""What TEI's elements mean for reading, and where <foreign> may stand (from tei_all 4.12)."""

from corpus_io.layer import Layout
from corpus_io.tei.tree import CDATA


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


NAMESPACE = "http://www.tei-c.org/ns/1.0"
WHOLE_TEXTS = _names("TEI TEI.2 teiCorpus teiCorpus.2 text group front body back")
DIVISIONS = _names("div div0 div1 div2 div3 div4 div5 div6 div7")
ENTRIES = _names("entry entryFree")

UNREAD = _names(
    "teiHeader facsimile standOff fw formula figDesc desc gap binaryObject index interpGrp interp spanGrp "
    "linkGrp fs egXML witDetail certainty incident kinesic vocal"
)
ALTERNATIVES = _names("choice app")
PREFERRED_READINGS = _names("corr reg expan lem")
BREAKS = _names("lb pb cb")

PASSAGES = {
    **dict.fromkeys(
        WHOLE_TEXTS
        | DIVISIONS
        | _names(
            "p ab item list lg sp u row cell table figure argument epigraph opener closer salute signed "
            "dateline byline trailer postscript titlePage docImprint docEdition castItem castList listBibl "
            "imprimatur floatingText superEntry line addrLine"
        ),
        Layout.PARAGRAPH,
    ),
    **dict.fromkeys(("head", "titlePart"), Layout.HEADING),
    **dict.fromkeys(("l", "speaker"), Layout.VERSE),
    **dict.fromkeys(ENTRIES, Layout.ENTRY),
}
# Data-like markup often has no white space between these, though each holds words of its own.
SEPARATE_WORDS = _names(
    "entry form orth pron gramGrp gram pos gen number case tns mood per iType sense def cit quote bibl usg "
    "etym xr lbl re hom trans tr eg note stage label author forename surname persName placeName"
)

WRAPPABLE = _names(
    "abbr add addName am anchor app c caesura choice corr damage date del distinct emph ex expan foreign "
    "forename g gap genName gloss hi m measure mentioned milestone name nameLink num orgName orig pc "
    "persName placeName ptr q ref reg roleName rs seg sic soCalled space subst supplied surname surplus "
    "term time title unclear w"
) | {CDATA}
CLOSED_TO_FOREIGN = _names(
    "altIdent am app att c choice cit code constraint defaultVal depth dim entry ex f g geo gi height "
    "ident idno lg line list locus m mapping measureGrp memberOf msName oRef outputRendition pRef pc "
    "postBox postCode rdgGrp repository series sp string subst tag val w width xenoData zone"
) | {CDATA}

# The `resp` of a <foreign> that no person has checked.
PREDICTED_BY = "antiqua:predicted"
BULK_ACCEPTED_BY = "antiqua:accepted-in-bulk"
