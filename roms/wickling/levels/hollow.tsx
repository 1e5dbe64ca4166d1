<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="hollow" tilewidth="16" tileheight="16" tilecount="24" columns="8">
 <image source="hollow-tiles.png" width="128" height="48"/>
</tileset>
