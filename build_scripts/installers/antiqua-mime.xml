<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-antiqua-project">
    <comment>Antiqua project</comment>
    <icon name="antiqua"/>
    <glob pattern="*.antiqua"/>
  </mime-type>
  <mime-type type="application/tei+xml">
    <comment>TEI document</comment>
    <sub-class-of type="application/xml"/>
    <root-XML namespaceURI="http://www.tei-c.org/ns/1.0" localName="TEI"/>
    <glob pattern="*.tei"/>
  </mime-type>
</mime-info>
