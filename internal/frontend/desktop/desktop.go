//go:build cgo

package desktop

import (
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"time"
	"unsafe"

	"github.com/veandco/go-sdl2/sdl"

	"kocka/internal/files"
	"kocka/internal/frontend/player/controls"
	"kocka/internal/frontend/player/device"
	"kocka/vm/isa"
)

type desktop struct {
	opened   time.Time
	window   *sdl.Window
	renderer *sdl.Renderer
	textures [3]*sdl.Texture
	// texturesLost is set when the graphics device has been reset.
	texturesLost bool
	// part and place are fields because what is passed to C would otherwise be allocated.
	part, place sdl.Rect

	speaker  sdl.AudioDeviceID
	gamepads map[sdl.JoystickID]*sdl.GameController
	// opposite is the second half of a stick's move, which the next Poll returns.
	opposite     device.Event
	mouseButtons isa.PointerButtons
}

// Open opens a window.
func Open(config device.Config) (device.Device, error) {
	sdl.SetHint(sdl.HINT_NO_SIGNAL_HANDLERS, "1")
	sdl.SetHint(sdl.HINT_RENDER_SCALE_QUALITY, "nearest")
	sdl.SetHint(sdl.HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0")
	sdl.SetHint("SDL_GAMECONTROLLER_USE_BUTTON_LABELS", "0")
	sdl.SetHint(sdl.HINT_VIDEO_ALLOW_SCREENSAVER, "1") // until KeepAwake
	if folder, err := files.UserFolder(); err == nil {
		// This names the buttons of pads that are newer than SDL. It need not exist.
		sdl.SetHint("SDL_GAMECONTROLLERCONFIG_FILE", filepath.Join(folder, "gamecontrollerdb.txt"))
	}
	// A debugger or an editor may have the focus while the gamepad is in use.
	sdl.SetHint(sdl.HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1")
	if err := startVideo(); err != nil {
		sdl.Quit()
		return nil, fmt.Errorf("there is no display to open a window on (%w); use --headless to run without one", err)
	}
	d := &desktop{opened: time.Now(), gamepads: map[sdl.JoystickID]*sdl.GameController{}}
	if err := d.openWindow(config); err != nil {
		d.Close()
		return nil, fmt.Errorf("the window does not open (%w); use --headless to run without one", err)
	}
	_ = sdl.InitSubSystem(sdl.INIT_GAMECONTROLLER) // without it, the keyboard still works
	return d, nil
}

// startVideo refuses the drivers that show nothing, unless the user has asked for one.
func startVideo() error {
	if err := sdl.Init(sdl.INIT_VIDEO); err != nil {
		return err
	}
	driver, err := sdl.GetCurrentVideoDriver()
	if os.Getenv("SDL_VIDEODRIVER") == "" && slices.Contains([]string{"offscreen", "dummy", "evdev"}, driver) {
		return errors.New("SDL found none")
	}
	return err
}

func (d *desktop) openWindow(config device.Config) (err error) {
	scale := int32(config.Scale)
	if room, err := sdl.GetDisplayUsableBounds(0); err == nil {
		scale = max(device.MinScale, min(scale, room.W/isa.ScreenWidth, room.H/isa.ScreenHeight))
	}
	// The window is hidden at first, as making the renderer may replace it.
	d.window, err = sdl.CreateWindow(config.Title, sdl.WINDOWPOS_CENTERED, sdl.WINDOWPOS_CENTERED,
		scale*isa.ScreenWidth, scale*isa.ScreenHeight, sdl.WINDOW_HIDDEN|sdl.WINDOW_RESIZABLE|sdl.WINDOW_ALLOW_HIGHDPI)
	if err != nil {
		return err
	}
	var flags uint32
	if config.VSync {
		flags = sdl.RENDERER_PRESENTVSYNC
	}
	if d.renderer, err = sdl.CreateRenderer(d.window, -1, flags); err != nil {
		return err
	}
	if err := d.makeTextures(); err != nil {
		return err
	}
	d.window.SetMinimumSize(device.MinScale*isa.ScreenWidth, device.MinScale*isa.ScreenHeight)
	if err := d.setIcon(config.Icon); err != nil {
		return err
	}
	d.window.Show()
	sdl.StopTextInput() // or an input method would take keys for itself
	return d.SetFullScreen(config.FullScreen)
}

// makeTextures replaces any textures that there are.
func (d *desktop) makeTextures() error {
	for i, blend := range []sdl.BlendMode{sdl.BLENDMODE_NONE, sdl.BLENDMODE_NONE, sdl.BLENDMODE_BLEND} {
		size := device.MaxLayerSize
		texture, err := d.renderer.CreateTexture(uint32(sdl.PIXELFORMAT_RGBA32), sdl.TEXTUREACCESS_STREAMING, int32(size.X), int32(size.Y))
		if err != nil {
			return err
		}
		if d.textures[i] != nil {
			_ = d.textures[i].Destroy() // it may have gone with its device
		}
		d.textures[i] = texture
		if err := texture.SetBlendMode(blend); err != nil {
			return err
		}
	}
	d.texturesLost = false
	return nil
}

func (d *desktop) KeepAwake(on bool) {
	if on {
		sdl.DisableScreenSaver()
	} else {
		sdl.EnableScreenSaver()
	}
}

func (d *desktop) setIcon(icon *image.NRGBA) error {
	surface, err := sdl.CreateRGBSurfaceWithFormat(0, int32(icon.Rect.Dx()), int32(icon.Rect.Dy()), 32, uint32(sdl.PIXELFORMAT_RGBA32))
	if err != nil {
		return err
	}
	defer surface.Free()
	copy(surface.Pixels(), icon.Pix)
	d.window.SetIcon(surface)
	return nil
}

func (d *desktop) Now() time.Duration       { return time.Since(d.opened) }
func (d *desktop) Sleep(wait time.Duration) { time.Sleep(wait) }
func (d *desktop) SetTitle(title string)    { d.window.SetTitle(title) }

func (d *desktop) KeyLabel(key controls.Key) string {
	return sdl.GetKeyName(sdl.GetKeyFromScancode(sdl.Scancode(key)))
}

func (d *desktop) Size() image.Point {
	width, height, _ := d.renderer.GetOutputSize() // a renderer that is lost fails in Present too
	return image.Pt(int(width), int(height))
}

func (d *desktop) SetFullScreen(on bool) error {
	if on {
		return d.window.SetFullscreen(sdl.WINDOW_FULLSCREEN_DESKTOP)
	}
	return d.window.SetFullscreen(0)
}

func (d *desktop) ShowCursor(on bool) {
	toggle := sdl.DISABLE
	if on {
		toggle = sdl.ENABLE
	}
	_, _ = sdl.ShowCursor(toggle) // a display without a cursor has none to show
}

func (d *desktop) Present(picture, rival, overlay *device.Layer) error {
	if d.texturesLost {
		if err := d.makeTextures(); err != nil {
			return err
		}
		picture.Changed, rival.Changed, overlay.Changed = true, true, true
	}
	err := errors.Join(d.renderer.SetDrawColor(0, 0, 0, 255), d.renderer.Clear(),
		d.draw(picture, d.textures[0]), d.draw(rival, d.textures[1]), d.draw(overlay, d.textures[2]))
	d.renderer.Present()
	return err
}

func (d *desktop) draw(layer *device.Layer, texture *sdl.Texture) error {
	if layer.Place.Empty() {
		return nil
	}
	d.part, d.place = rect(layer.Image.Rect), rect(layer.Place)
	if layer.Changed {
		if err := texture.Update(&d.part, unsafe.Pointer(&layer.Image.Pix[0]), layer.Image.Stride); err != nil {
			return err
		}
	}
	return d.renderer.Copy(texture, &d.part, &d.place)
}

func rect(r image.Rectangle) sdl.Rect {
	return sdl.Rect{X: int32(r.Min.X), Y: int32(r.Min.Y), W: int32(r.Dx()), H: int32(r.Dy())}
}

// Close relies on sdl.Quit to close the window, the gamepads and the loudspeaker.
func (d *desktop) Close() {
	if d.renderer != nil {
		_ = d.renderer.Destroy() // it frees the textures, and nothing is left to do if it fails
	}
	sdl.Quit()
}
