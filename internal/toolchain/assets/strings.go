package assets

import (
	"encoding/binary"

	"kocka/cart"
	"kocka/internal/toolchain/assets/script"
)

// stringsEntrySize is that of a row of a strings asset: a byte for the part, from 1, and words for the offset in it and the size.
const stringsEntrySize = 5

// strings makes an index, and packs the texts into as many parts as they need.
func (im *Importer) strings(r Request) *Asset {
	data, read := im.read(r.File, maxScriptSize)
	if !read {
		return nil
	}
	s, err := script.Parse(data)
	if im.failed(r.File, err) {
		return nil
	}
	a := &Asset{ElemSize: stringsEntrySize, Script: s, ScriptFile: r.File, Parts: [][]byte{nil}}
	for _, entry := range s.Strings {
		if len(a.Parts[len(a.Parts)-1])+len(entry.Text) > cart.MaxAssetSize {
			a.Parts = append(a.Parts, nil)
		}
		part := &a.Parts[len(a.Parts)-1]
		a.Bytes = append(a.Bytes, byte(len(a.Parts)))
		a.Bytes = binary.LittleEndian.AppendUint16(a.Bytes, uint16(len(*part)))
		a.Bytes = binary.LittleEndian.AppendUint16(a.Bytes, uint16(len(entry.Text)))
		*part = append(*part, entry.Text...)
	}
	return a
}

// PartsSize returns the bytes in all parts of an asset, which may be nil.
func (a *Asset) PartsSize() (size int) {
	for i := 0; a != nil && i < len(a.Parts); i++ {
		size += len(a.Parts[i])
	}
	return size
}
