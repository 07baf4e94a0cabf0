class Map:
    def __init__(self):
        self.height, self.width = map(int, input().split())
        self.lines = [input().strip() for _ in range(self.height)]
        self.charted = set()

    def is_new_land(self, y, x):
        inside = 0 <= y < self.height and 0 <= x < self.width
        return inside and self.lines[y][x] == "1" and (y, x) not in self.charted

    def chart(self, y, x):
        self.charted.add((y, x))
        for ny, nx in (y, x + 1), (y - 1, x), (y, x - 1), (y + 1, x):
            if self.is_new_land(ny, nx):
                self.chart(ny, nx)
        return 1


world = Map()
places = [(y, x) for y in range(world.height) for x in range(world.width)]
print(sum(world.chart(*place) for place in places if world.is_new_land(*place)))
