<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="set" tilewidth="16" tileheight="24" tilecount="3" columns="0" objectalignment="center">
 <tileoffset x="2" y="-1"/>
 <properties><property name="biome" value="cave"/></properties>
 <tile id="0" type="rock">
  <image width="16" height="16" source="rock.png"/>
  <objectgroup><object id="1" x="0.25" y="0" width="15.5" height="16"/></objectgroup>
 </tile>
 <tile id="1">
  <properties><property name="one_way" type="bool" value="true"/></properties>
  <image width="16" height="24" source="ramp.png"/>
  <objectgroup>
   <object id="1" x="0" y="24"><polygon points="0,0 16,-12.5 16,0"/></object>
   <object id="2" type="knob" x="3" y="2" width="4" height="6" rotation="30"><ellipse/></object>
  </objectgroup>
 </tile>
 <tile id="5"><image width="8" height="8" source="dot.png"/></tile>
</tileset>
