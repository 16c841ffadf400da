<tileset tilewidth="8" tileheight="8"><image/></tileset>
