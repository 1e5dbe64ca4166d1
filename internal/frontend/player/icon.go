package player

import (
	"image"
	"image/color"
)

// iconArt is a block, which is what "kocka" means: t, l and r are its faces, and + its edges.
var iconArt = [16]string{
	".......##.......",
	".....##tt##.....",
	"...##tttttt##...",
	".##tttttttttt##.",
	"#++tttttttttt++#",
	"#ll++tttttt++rr#",
	"#llll++tt++rrrr#",
	"#llllll++rrrrrr#",
	"#llllll+rrrrrrr#",
	"#llllll+rrrrrrr#",
	"#llllll+rrrrrrr#",
	"#llllll+rrrrrrr#",
	".##llll+rrrrr##.",
	"...##ll+rrr##...",
	".....##+r##.....",
	".......##.......",
}

var iconInks = map[byte]color.NRGBA{
	'#': {16, 16, 41, 255}, '+': {255, 255, 247, 255},
	't': {255, 214, 66, 255}, 'l': {66, 198, 239, 255}, 'r': {165, 82, 222, 255},
}

// Icon returns the console's icon. It is sharpest where size is a multiple of 16.
func Icon(size int) *image.NRGBA {
	icon := image.NewNRGBA(image.Rect(0, 0, size, size))
	for y := range size {
		for x := range size {
			icon.SetNRGBA(x, y, iconInks[iconArt[y*len(iconArt)/size][x*len(iconArt)/size]])
		}
	}
	return icon
}
