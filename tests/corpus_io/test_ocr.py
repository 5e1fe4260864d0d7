"""The same invented page in each OCR format."""

import io
import zipfile

import pytest

from corpus_io.errors import UserError
from corpus_io.readers import read
from corpus_io.source import Style
from tests.invented import document_of
from tests.shared_data import shared

PAGE = """<PcGts><Page imageFilename="scans/p1.jpg" imageWidth="1000" imageHeight="500">
<ReadingOrder><OrderedGroup><RegionRefIndexed index="1" regionRef="b"/>
<RegionRefIndexed index="0" regionRef="a"/>
</OrderedGroup></ReadingOrder>
<TextRegion id="b"><TextEquiv><Unicode>Ende</Unicode></TextEquiv></TextRegion>
<TextRegion id="a"><TextLine><Coords points="100,50 260,50 260,100 100,100"/>
<Word><TextEquiv><Unicode>vesper</Unicode></TextEquiv><TextStyle italic="true"/></Word>
<TextEquiv><Unicode>Abend vesper Fei-</Unicode></TextEquiv></TextLine>
<TextLine><Coords points="125,100 145,150"/><TextEquiv><Unicode>er</Unicode></TextEquiv></TextLine>
</TextRegion></Page></PcGts>"""
ALTO = """<alto><Description>
<sourceImageInformation><fileName>scans/p1.jpg</fileName></sourceImageInformation>
</Description><Styles><TextStyle ID="s" FONTSTYLE="italics"/></Styles><Layout><Page WIDTH="1000" HEIGHT="500">
<TextBlock><TextLine HPOS="100" VPOS="50" WIDTH="160" HEIGHT="50"><String CONTENT="Abend"/><SP/>
<String CONTENT="vesper" STYLEREFS="s"/><SP/>
<String CONTENT="Fei" SUBS_CONTENT="Feier"/><HYP CONTENT="-"/></TextLine>
<TextLine HPOS="125" VPOS="100" WIDTH="20" HEIGHT="50"><String CONTENT="er"/></TextLine></TextBlock>
<TextBlock><TextLine><String CONTENT="Ende"/></TextLine></TextBlock></Page></Layout></alto>"""
HOCR = """<html><body><div class=ocr_page title='image "scans/p1.jpg"; bbox 0 0 1000 500'><p class=ocr_par>
<span class=ocr_line title="bbox 100 50 260 100"><span class=ocrx_word>Abend</span>
<span class=ocrx_word><em>vesper</em></span><span class=ocrx_word>Fei-</span></span>
<span class=ocr_line title="bbox 125 100 145 150">er</span><p><span class=ocr_line>Ende</span></div>"""


def zipped(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return stream.getvalue()


@pytest.mark.parametrize(("name", "content"), [("a.xml", PAGE), ("a.xml", ALTO), ("a.hocr", HOCR)])
def test_text_typeface_indentation_and_boxes(name, content):
    document = document_of(content, name)
    assert document.text == "Abend vesper Fei-\n  er\nEnde\n"
    assert document.styles.at(document.starts).tolist() == [0, Style.ITALIC, 0, 0]
    assert document.printed_lines[0] == (0, 0.1, 0.1, 0.26, 0.2)
    assert ([page.image for page in document.pages], len(list(document.passages()))) == (["scans/p1.jpg"], 2)


def test_an_archive_is_one_book_with_its_pages_in_order():
    members = {
        "page/10.xml": PAGE.replace("Ende", "Schluss"),
        "page/2.xml": PAGE,
        "alto/2.xml": ALTO,
        "mets.xml": "<mets/>",
    }
    document = document_of(zipped(members), "a.zip")
    assert [page.split()[-1] for page in document.text.split("\f")] == ["Ende", "Schluss"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (zipped({"word/document.xml": "<document/>"}), "save it as plain text"),
        (zipped({"1.xml": PAGE})[:-30], "not a sound zip"),
        (zipped({"1.xml": PAGE[:50]}), r"1\.xml, line 1"),
        (HOCR.replace("er<", "<b>" * 400 + "er<"), "cannot be read as hOCR"),
    ],
    ids=range(4),
)
def test_bad_ocr_files(content, message):
    with pytest.raises(UserError, match=message):
        document_of(content, "a.ocr")


REFUSED = {
    "many-roots-entry-fragments.xml": "put a <TEI> element around it",
    "sgml-not-xml-latin1.tei": "SGML",
    "xinclude-external-dtd-dictionary.tei": "Open them one by one",
    "ruempler_gartenbau_1882_0120.xml": "Run text recognition",
    "ruempler_gartenbau_1882_1011.xml": "Run text recognition",
}


def test_each_awkward_file_opens_or_is_refused_with_a_remedy():
    for path in shared("awkward").glob("*/*"):
        if path.name in REFUSED:
            with pytest.raises(UserError, match=REFUSED[path.name]):
                read(path)
        else:
            assert read(path).is_word.sum() > 20, path
