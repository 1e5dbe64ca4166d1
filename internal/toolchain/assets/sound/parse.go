package sound

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"kocka/internal/text/spelling"
	"kocka/internal/toolchain/syntax"
)

var (
	blockWords  = []string{"instrument", "pattern", "song", "effect"}
	namePattern = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)
)

// parser reads the blocks of a file.
type parser struct {
	reader
	file   File
	blocks int
	// Songs and effects share their names, as a source finds both after the same dot.
	instruments, patterns, sounds names
}

// names holds the names of one kind that are defined, and the words that use one.
type names struct {
	defined []string
	used    []word
}

// Parse reads a sound file. It returns either the file, or its mistakes in order.
func Parse(text string) (*File, []Error) {
	p := &parser{reader: reader{text: syntax.Normalize(text)}}
	p.file = File{CRLF: strings.Contains(text, "\r\n"), Instruments: []Instrument{}, Patterns: []Pattern{}, Songs: []Song{}, Effects: []Effect{}}
	if !p.isText() || !p.header() {
		return nil, p.errors
	}
	l := p.next()
	for len(l.words) > 0 {
		l = p.block(l)
	}
	p.file.Comments.keep("end", withoutBlankEnds(l.comment, true))
	if len(p.errors) == 0 {
		p.findUnknown(p.instruments, "instrument")
		p.findUnknown(p.patterns, "pattern")
	}
	if len(p.errors) > 0 {
		slices.SortStableFunc(p.errors, func(a, b Error) int { return int(a.Start - b.Start) })
		return nil, p.errors
	}
	return &p.file, nil
}

func (p *parser) isText() bool {
	if len(p.text) > MaxFileSize {
		p.errorf(Span{}, "the file is larger than the limit of %d MiB", MaxFileSize>>20)
		return false
	}
	for i, character := range p.text {
		if character == utf8.RuneError || character == 0 {
			p.errorf(Span{int32(i), int32(i)}, "this text is not UTF-8; save the file as UTF-8")
			return false
		}
	}
	return true
}

func (p *parser) header() bool {
	l := p.next()
	if len(l.words) == 0 {
		p.errorf(Span{}, "the file is empty; a sound file starts with the line: ksound %d", Version)
		return false
	}
	version := 0
	if len(l.words) > 1 && l.words[0].text == "ksound" {
		version, _ = strconv.Atoi(l.words[1].text) // what is not a number is not a version
	}
	switch {
	case version > Version:
		p.errorf(l.words[1].Span, "this sound file has version %d, and this Kocka-16 reads up to version %d; open it with a newer one", version, Version)
	case version < 1:
		p.errorf(l.words[0].Span, "a sound file starts with the line: ksound %d", Version)
	default:
		p.file.Comments.keep("", withoutBlankEnds(l.comment, false))
		return p.hasWords(l, "ksound VERSION")
	}
	return false
}

// withoutBlankEnds drops the blank line before a block, which the writer puts there itself, and also that at the file's end.
func withoutBlankEnds(c Comment, atEnd bool) Comment {
	if len(c.Above) > 0 && c.Above[0] == "" {
		c.Above = c.Above[1:]
	}
	if last := len(c.Above) - 1; atEnd && last >= 0 && c.Above[last] == "" {
		c.Above = c.Above[:last]
	}
	if len(c.Above) == 0 {
		c.Above = nil
	}
	return c
}

func (c *Comments) keep(key string, comment Comment) {
	if comment.isEmpty() {
		return
	}
	if *c == nil {
		*c = Comments{}
	}
	(*c)[key] = comment
}

func (c Comment) isEmpty() bool { return len(c.Above) == 0 && c.Beside == "" }

// block reads the block that a line starts, and returns the line after it.
func (p *parser) block(head line) line {
	switch head.words[0].text {
	case "instrument":
		return p.instrument(head)
	case "pattern":
		return p.pattern(head)
	case "song":
		return p.song(head)
	case "effect":
		return p.effect(head)
	}
	p.unknown(head.words[0], "a block starts with", blockWords)
	l := p.next()
	for len(l.words) > 0 && !slices.Contains(blockWords, l.words[0].text) {
		l = p.next()
	}
	return l
}

// define reads a block's first line.
func (p *parser) define(head line, among *names, count, limit int) (b Block) {
	p.blocks++
	b.Rank, b.At = p.blocks, head.words[0].Span
	b.Comments.keep("", withoutBlankEnds(head.comment, false))
	kind := head.words[0].text
	if !p.hasWords(head, kind+" NAME") {
		return b
	}
	b.Name, b.At = head.words[1].text, head.words[1].Span
	switch {
	case count >= limit:
		p.errorf(b.At, "a file can have up to %d %ss", limit, kind)
	case len(b.Name) > maxNameSize || !namePattern.MatchString(b.Name):
		p.errorf(b.At, "a name has up to %d letters from A to Z, digits and _, and does not start with a digit", maxNameSize)
	case slices.Contains(among.defined, b.Name):
		p.errorf(b.At, "the name %s is already taken", b.Name)
	default:
		among.defined = append(among.defined, b.Name)
	}
	return b
}

// body hands each line of a block to a function, and returns the line after the block.
func (p *parser) body(b *Block, read func(line)) line {
	for {
		l := p.next()
		if len(l.words) == 0 || slices.Contains(blockWords, l.words[0].text) {
			p.errorf(b.At, "this block has no end")
			return l
		}
		if l.words[0].text == "end" {
			p.hasWords(l, "end")
			b.Comments.keep("end", l.comment)
			return p.next()
		}
		read(l)
	}
}

// settingsReader returns a function that reads a line of one of some settings. The other words are those
// that may also start a line, for its message.
func (p *parser) settingsReader(b *Block, settings []setting, words ...string) func(line) {
	for _, s := range settings {
		*s.value = s.usual
		words = append(words, s.word)
	}
	given := map[string]bool{}
	return func(l line) {
		i := slices.IndexFunc(settings, func(s setting) bool { return s.word == l.words[0].text })
		if i < 0 {
			p.unknown(l.words[0], "a line here starts with", words)
		} else if s := settings[i]; p.once(b, l, s.word+" NUMBER", given[s.word]) {
			*s.value, given[s.word] = p.number(l.words[1], "the "+s.word, s.least, s.most), true
		}
	}
}

// once reports whether a line that a block may have only once is in order, and keeps its comment.
func (p *parser) once(b *Block, l line, form string, given bool) bool {
	if given {
		p.errorf(l.words[0].Span, "%s has a %s already", b.Name, l.words[0].text)
	}
	b.Comments.keep(l.words[0].text, l.comment)
	return !given && p.hasWords(l, form)
}

// hasRoom reports whether a block can have one more line of some kind.
func (p *parser) hasRoom(l line, count, limit int, what string) bool {
	if count == limit {
		p.errorf(l.words[0].Span, "the limit is %d %s", limit, what)
	}
	return count <= limit
}

func (p *parser) instrument(head line) line {
	in := Instrument{Block: p.define(head, &p.instruments, len(p.file.Instruments), maxInstruments)}
	readSetting := p.settingsReader(&in.Block, in.settings(), "wave")
	next := p.body(&in.Block, func(l line) {
		if l.words[0].text != "wave" {
			readSetting(l)
		} else if p.once(&in.Block, l, "wave WAVE", in.Wave != "") {
			in.Wave = p.wave(l.words[1])
		}
	})
	if in.Wave == "" {
		in.Wave = Wave(waves[0])
	}
	p.file.Instruments = append(p.file.Instruments, in)
	return next
}

func (p *parser) pattern(head line) line {
	pattern := Pattern{Block: p.define(head, &p.patterns, len(p.file.Patterns), maxBlocks)}
	var latest [Voices]string
	next := p.body(&pattern.Block, func(l line) {
		if p.hasRoom(l, len(pattern.Rows), maxRows, "rows in a pattern") {
			pattern.Rows = append(pattern.Rows, p.row(l, &latest))
		}
	})
	if len(pattern.Rows) == 0 {
		p.errorf(pattern.At, "a pattern needs at least one row; an empty row is a dot")
	}
	p.file.Patterns = append(p.file.Patterns, pattern)
	return next
}

// row reads a row. latest has the instrument that each voice last named in the pattern.
func (p *parser) row(l line, latest *[Voices]string) Row {
	row, voice, start := Row{Comment: l.comment}, 0, 0
	for i, w := range l.words {
		if w.text != "|" {
			continue
		}
		if voice == Voices-1 {
			p.errorf(w.Span, "a row has %d voices, so it has up to %d bars", Voices, Voices-1)
			return row
		}
		row.Cells[voice] = p.cell(l.words[start:i], &latest[voice])
		voice, start = voice+1, i+1
	}
	row.Cells[voice] = p.cell(l.words[start:], &latest[voice])
	return row
}

func (p *parser) cell(words []word, latest *string) (c Cell) {
	has := func(i int) bool { return i < len(words) && words[i].text != "." }
	mistakes := len(p.errors)
	if has(0) && words[0].text == NoteOff.String() {
		c.Note = NoteOff
	} else if has(0) {
		c.Note = p.pitch(words[0])
	}
	switch {
	case len(words) > 3:
		p.errorf(words[3].Span, "a voice has a note, an instrument and a volume; put | before the next voice")
	case has(1) && !namePattern.MatchString(words[1].text):
		p.errorf(words[1].Span, "expected an instrument or a dot; a volume comes third, as in: C4 . 5")
	case has(1) && c.Note <= NoteOff:
		p.errorf(words[1].Span, "an instrument needs a note before it")
	case has(1):
		*latest = words[1].text
		p.instruments.used = append(p.instruments.used, words[1])
	case c.Note > NoteOff && *latest == "" && len(p.errors) == mistakes:
		p.errorf(words[0].Span, "the first note of a voice in a pattern needs an instrument after it")
	}
	if c.Note > NoteOff {
		c.Instrument = *latest
	}
	if has(2) {
		c.Volume = p.number(words[2], "a note's volume", 1, FullVolume)
	}
	return c
}

func (p *parser) song(head line) line {
	song := Song{Block: p.define(head, &p.sounds, len(p.file.Songs), maxBlocks), Loop: NoLoop}
	readSetting := p.settingsReader(&song.Block, song.settings(), "play", "loop")
	var loopAt Span
	next := p.body(&song.Block, func(l line) {
		switch l.words[0].text {
		case "play":
			if p.hasWords(l, "play PATTERN") && p.hasRoom(l, len(song.Order), maxPlays, "patterns in a song") {
				song.Order = append(song.Order, Play{l.words[1].text, l.comment})
				p.patterns.used = append(p.patterns.used, l.words[1])
			}
		case "loop":
			if p.once(&song.Block, l, "loop", song.Loop != NoLoop) {
				song.Loop, loopAt = len(song.Order), l.words[0].Span
			}
		default:
			readSetting(l)
		}
	})
	if len(song.Order) == 0 {
		p.errorf(song.At, "a song needs at least one line such as: play PATTERN")
	} else if song.Loop == len(song.Order) {
		p.errorf(loopAt, "loop marks where the song starts again, so it goes before a play")
	}
	p.file.Songs = append(p.file.Songs, song)
	return next
}

func (p *parser) effect(head line) line {
	effect := Effect{Block: p.define(head, &p.sounds, len(p.file.Effects), maxBlocks)}
	readSetting := p.settingsReader(&effect.Block, effect.settings(), slices.Clone(waves)...)
	mistakes := len(p.errors)
	next := p.body(&effect.Block, func(l line) {
		if !slices.Contains(waves, l.words[0].text) {
			readSetting(l)
		} else if p.hasRoom(l, len(effect.Steps), maxSteps, "steps in an effect") {
			effect.Steps = append(effect.Steps, p.step(l))
		}
	})
	if len(effect.Steps) == 0 && len(p.errors) == mistakes {
		p.errorf(effect.At, "an effect needs at least one step, such as: square C5 8 200")
	}
	p.file.Effects = append(p.file.Effects, effect)
	return next
}

func (p *parser) step(l line) Step {
	const needed = 4
	if !p.hasWords(line{words: l.words[:min(len(l.words), needed)]}, "WAVE NOTE FRAMES VOLUME") {
		return Step{}
	}
	s := Step{
		Wave: Wave(l.words[0].text), Note: p.pitch(l.words[1]), Comment: l.comment,
		Frames: p.number(l.words[2], "a step's length in frames", 1, 255), Volume: p.number(l.words[3], "a step's volume", 0, 255),
	}
	for _, w := range l.words[needed:] {
		switch w.text {
		case "glide":
			s.Glide = true
		case "fade":
			s.Fade = true
		default:
			p.unknown(w, "a word after the volume is", []string{"glide", "fade"})
		}
	}
	return s
}

// findUnknown reports the first use of each name that no block defines.
func (p *parser) findUnknown(n names, kind string) {
	settled := map[string]bool{}
	for _, name := range n.defined {
		settled[name] = true
	}
	for _, w := range n.used {
		if !settled[w.text] && len(p.errors) < maxErrors {
			p.errorf(w.Span, "there is no %s called %.40q%s", kind, w.text, spelling.Hint(w.text, n.defined))
			settled[w.text] = true
		}
	}
}
