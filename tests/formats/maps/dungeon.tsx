<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="dungeon" tilewidth="16" tileheight="16" tilecount="5" columns="0">
 <tile id="0" type="floor"/>
 <tile id="1" type="Wall"/>
 <tile id="2" type="conveyor">
  <properties>
   <property name="to" value="right"/>
  </properties>
 </tile>
 <tile id="3" type="guard">
  <properties>
   <property name="facing" value="up"/>
  </properties>
 </tile>
 <tile id="4"/>
</tileset>
