package reload

import "bytes"

// placeInText finds an offset of one string in its edited version; each ends
// with its zero. Code that reads a string bit by bit, as a tune is read, must
// not resume in the middle of a word that has changed. So the place keeps the
// number of its word, and moves to that word's end if what came before it differs.
func placeInText(old, edited []byte, offset int) int {
	if bytes.Equal(old, edited) {
		return offset
	}
	space := []byte{' '}
	oldStart := bytes.LastIndexByte(old[:offset], ' ') + 1
	words := bytes.Split(edited[:len(edited)-1], space)
	number := bytes.Count(old[:oldStart], space)
	if number >= len(words) {
		return len(edited) - 1
	}
	start := len(bytes.Join(words[:number], nil)) + number
	if offset == oldStart || bytes.HasPrefix(words[number], old[oldStart:offset+1]) {
		return start + offset - oldStart
	}
	return start + len(words[number])
}
