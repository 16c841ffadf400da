<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-ecotone-map">
    <comment>Ecotone map</comment>
    <sub-class-of type="application/json"/>
    <icon name="ecotone"/>
    <glob pattern="*.ecomap"/>
  </mime-type>
  <mime-type type="application/x-ecotone-tileset">
    <comment>Ecotone tileset</comment>
    <sub-class-of type="application/json"/>
    <icon name="ecotone"/>
    <glob pattern="*.ecotiles"/>
  </mime-type>
</mime-info>
