package debugging

import (
	"context"
	"image"

	"kocka/internal/debug/debugger"
	"kocka/internal/debug/graphics"
	"kocka/internal/frontend/studio/service"
	"kocka/vm/isa"
)

type viewParams struct {
	Kind graphics.Kind `json:"kind"`
	// Palette is nil to give each tile the one that it is shown in.
	Palette *uint8 `json:"palette"`
}

func (p viewParams) view() graphics.View {
	if p.Palette == nil {
		return graphics.View{Kind: p.Kind, AsUsed: true}
	}
	return graphics.View{Kind: p.Kind, Palette: int(*p.Palette % isa.NumPalettes)}
}

type viewResult struct {
	// Payload is the picture in RGBA.
	service.Payload
	Width  int `json:"width"`
	Height int `json:"height"`
	// Screen is the part of a map that the screen shows. It wraps round the map's edges.
	Screen *box `json:"screen"`
}

func view(_ context.Context, s *debugger.Session, p viewParams) (viewResult, error) {
	picture := p.view().Image(s.Machine, graphics.FileWidth)
	result := viewResult{Payload: service.Payload{Bytes: picture.Pix}, Width: picture.Rect.Dx(), Height: picture.Rect.Dy()}
	if corner, scrolls := p.view().Scroll(s.Machine); scrolls {
		result.Screen = &box{corner.X, corner.Y, isa.ScreenWidth, isa.ScreenHeight}
	}
	return result, nil
}

type itemParams struct {
	viewParams
	X int `json:"x"`
	Y int `json:"y"`
}

// itemResult has no name if nothing is there.
type itemResult struct {
	part
	Details string `json:"details"`
	Bounds  box    `json:"bounds"`
}

func item(_ context.Context, s *debugger.Session, p itemParams) (itemResult, error) {
	found, exists := p.view().ItemAt(s.Machine, graphics.FileWidth, image.Pt(p.X, p.Y))
	if !exists {
		return itemResult{}, nil
	}
	return itemResult{partOf(found.Name, found.Span), found.Details, boxOf(found.Bounds)}, nil
}
