<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>Die gelehrte Poſtkutſche (an invented sample)</title></titleStmt>
      <publicationStmt><p>A sample that comes with Antiqua, under the MIT licence.</p></publicationStmt>
      <sourceDesc><p>Invented in the manner of a German book of about 1680. There is no such book.</p></sourceDesc>
    </fileDesc>
    <profileDesc><langUsage><language ident="de">German</language></langUsage></profileDesc>
  </teiHeader>
  <text>
    <body>
      <pb n="1"/>
      <div>
        <head>Das erſte Capitel. Wie die Reiſe ihren Anfang nahm.</head>
        <p>Es war kaum Tag worden/ als die Kutſche vor dem Thore hielt/ und wir<lb/>
          unſer viere hinein ſtiegen. Der Aelteſte war ein Magiſter/ der keinen Biſ-<lb/>
          ſen Brodt eſſen konte/ er haͤtte denn zuvor <hi rendition="#aq">plenus venter non ſtudet<lb/>
          libenter</hi> darzu geſagt. Neben ihm ſaß ein junger Edelmann/ welcher ein<lb/>
          halbes Jahr in Franckreich geweſen war/ und darumb auff alle Fragen nur<lb/>
          <hi rendition="#aq">je ne ſçay pas, Monſieur</hi> zur Antwort gab.</p>
        <p>Der Fuhrmann wolte ſein Geld voraus haben. Da zog der Magiſter den Beu-<lb/>
          tel/ fand ihn ledig/ und ſprach mit groſſem Ernſt: <hi rendition="#aq">Omnia mea mecum<lb/>
          porto.</hi> Der Edelmann lachte/ und zahlte <hi rendition="#aq">par courtoiſie</hi> vor ſie beyde/<lb/>
          damit er ſeinen Stand <hi rendition="#aq">mainteni</hi>ren moͤchte.<note place="foot">Beſiehe hiervon
          das Buch <hi rendition="#aq">de officiis et moribus viatorum</hi>/ im dritten Theile.</note></p>
        <p>Die vierdte Perſon war eine Kauffmanns-Wittwe aus <hi rendition="#aq">Venedig</hi>. Sie ſahe<lb/>
          zum Fenſter hinaus/ und weil die Pferde gar lang-<lb/>
          <fw type="catch">ſam</fw><pb n="2"/><fw type="header">Das erſte Capitel.</fw>
          ſam giengen/ troͤſtete ſie uns mit ihrem Sprichwort: <hi rendition="#aq">chi va piano, va ſano e va<lb/>
          lontano.</hi> Darauff ſchlieff ſie ein/ und erwachte nicht eher als zu Mittage.</p>
      </div>
      <div>
        <head>Das andere Capitel. Von einem Streit im Wirthshauſe.</head>
        <p>Uber Tiſche entſtund die Frage/ ob die Welt alle Tage kluͤger oder naͤrri-<lb/>
          ſcher wuͤrde. Der Magiſter hielt es mit den Alten/ und bewieß aus dem Grie-<lb/>
          chiſchen/ daß γνῶθι σεαυτόν der Anfang aller Weißheit ſey. Ein Engellaͤn-<lb/>
          diſcher Schiffer/ der hinter dem Ofen ſaß/ brummte dargegen: <hi rendition="#aq">the wind<lb/>
          does not read your books</hi>/ und foderte noch eine Kanne Bier.</p>
        <p>Solches verdroß den guten Mann dermaſſen/ daß er <hi rendition="#aq">ex tempore</hi> dieſe Reime<lb/>
          an die Thuͤr ſchrieb:</p>
        <lg>
          <l>Wer nichts geleſen hat/ der redet deſto mehr/</l>
          <l><hi rendition="#aq">Vaſa vacua ſonant</hi>, das Faß iſt laut und leer.</l>
        </lg>
        <pb n="3"/>
        <p>Der Wirth verſtund kein Wort darvon/ ſetzte aber die Kreide mit auff die<lb/>
          Rechnung. <hi rendition="#aq">C'eſt la fortune de la guerre</hi>, ſagte der Edelmann/ und griff<lb/>
          zum andern mahl in die Taſche. Alſo fuhren wir weiter/ und kamen <hi rendition="#aq">Deo<lb/>
          volente</hi> noch vor Abends in die Stadt.</p>
      </div>
    </body>
  </text>
</TEI>
