<tileset name="s" tilewidth="8" tileheight="8"><image source="sheet.png" trans="ff00ff"/><terraintypes><terrain name="a"/><terrain name="b"/></terraintypes><tile id="0" terrain="0,0,1,"/><tile id="1" terrain="1,1,1,1"/>
<wangsets><wangset><wangedgecolor name="e"/><wangcornercolor name="c"/><wangtile tileid="2" wangid="0x10101011" hflip="true"/></wangset></wangsets></tileset>
