// Package script reads the text file of a strings asset.
package script

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// The limits, which the library's strings.kasm shares: the size of its buffer, and the rows that fit one asset.
const (
	MaxStringSize = 1023
	MaxStrings    = 13_107
)

// Script is the strings of a file, in order.
type Script struct {
	Strings []String
	// Numbers gives the place in Strings of each that has a name.
	Numbers map[string]int
}

// String is one text, and the line on which it starts.
type String struct {
	Text string
	Line int
}

var (
	nameAndSign = regexp.MustCompile(`^([\pL_][\pL\pM0-9_]*)?[ \t]*=`)
	lineEnds    = strings.NewReplacer("\r\n", "\n", "\r", "\n")
)

// Parse reads UTF-8, or UTF-16 with a byte-order mark. An error names its line.
func Parse(file []byte) (*Script, error) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), file)
	if err != nil {
		return nil, err
	}
	s, number := &Script{Numbers: map[string]int{}}, 0
	for line := range strings.Lines(lineEnds.Replace(string(decoded))) {
		number++
		if err := s.add(line, number); err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
	}
	if len(s.Strings) == 0 {
		return nil, errors.New("it has no strings")
	}
	return s, nil
}

func (s *Script) add(line string, number int) error {
	// The decoder leaves a RuneError for each byte that it could not read.
	if strings.ContainsRune(line, utf8.RuneError) || strings.ContainsRune(line, 0) {
		return errors.New("this text is not UTF-8; save the file as UTF-8")
	}
	line = norm.NFC.String(line)
	text := trim(line)
	switch {
	case text == "" || line[0] == '#':
		return nil
	case line[0] == ' ' || line[0] == '\t':
		return s.extend(text)
	case len(s.Strings) == MaxStrings:
		return fmt.Errorf("there are more strings than the limit of %d; put the rest in another file", MaxStrings)
	}
	if head := nameAndSign.FindStringSubmatch(text); head != nil {
		name := head[1]
		if earlier, taken := s.Numbers[name]; taken {
			return fmt.Errorf("%.40s is already the name of the string on line %d", name, s.Strings[earlier].Line)
		} else if name != "" {
			s.Numbers[name] = len(s.Strings)
		}
		text = trim(text[len(head[0]):])
	}
	s.Strings = append(s.Strings, String{Line: number})
	return s.extend(text)
}

func trim(text string) string { return strings.Trim(text, " \t\n") }

// extend adds a line's text to the last string.
func (s *Script) extend(text string) error {
	if len(s.Strings) == 0 {
		return errors.New("an indented line continues the string above it, but there is none")
	}
	text, err := unescape(strings.ReplaceAll(text, "\t", " "))
	if err != nil {
		return err
	}
	last := &s.Strings[len(s.Strings)-1]
	if last.Text != "" && !strings.HasSuffix(last.Text, "\n") && !strings.HasSuffix(last.Text, "\f") {
		last.Text += " "
	}
	last.Text += text
	if len(last.Text) > MaxStringSize {
		return fmt.Errorf("the string is longer than the limit of %d bytes; split it in two", MaxStringSize)
	}
	return nil
}

func unescape(text string) (string, error) {
	var plain []byte
	for {
		before, _, found := strings.Cut(text, `\`)
		plain = append(plain, before...)
		if !found {
			return string(plain), nil
		}
		value, isCharacter, rest, err := strconv.UnquoteChar(text[len(before):], '"')
		switch {
		case err != nil:
			return "", errors.New(`this text has an unknown escape; write \n for a new line, \f for a new page, and \\ for a backslash`)
		case value == 0:
			return "", errors.New("a string cannot hold a zero, which would end it")
		case isCharacter:
			plain = utf8.AppendRune(plain, value)
		default:
			plain = append(plain, byte(value))
		}
		text = rest
	}
}
