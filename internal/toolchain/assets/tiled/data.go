package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
)

type xmlData struct {
	Encoding    string `xml:"encoding,attr"`
	Compression string `xml:"compression,attr"`
	Text        string `xml:",chardata"`
	Tiles       []struct {
		GID uint32 `xml:"gid,attr"`
	} `xml:"tile"`
}

func (l *layer) gids() (gids []uint32, err error) {
	var packed string
	switch data := l.XMLData; {
	case json.Unmarshal(l.JSONData, &packed) == nil:
		return unpack(packed, l.Compression)
	case l.JSONData != nil:
		err = json.Unmarshal(l.JSONData, &gids)
	case data.Encoding == "base64":
		return unpack(data.Text, data.Compression)
	case data.Encoding == "csv":
		err = json.Unmarshal([]byte("["+data.Text+"]"), &gids)
	default:
		for _, tile := range data.Tiles {
			gids = append(gids, tile.GID)
		}
	}
	if err != nil {
		return nil, errors.New("its tiles are not a list of numbers")
	}
	return gids, nil
}

func unpack(text, compression string) ([]uint32, error) {
	data, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
	var source io.Reader = bytes.NewReader(data)
	switch {
	case err != nil || compression == "":
	case compression == "zlib":
		source, err = zlib.NewReader(source)
	case compression == "gzip":
		source, err = gzip.NewReader(source)
	default:
		return nil, fmt.Errorf("it is compressed with %.20s; choose CSV, zlib or gzip as the map's tile layer format", compression)
	}
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(source, 4*(maxCells+1)))
	}
	if err != nil {
		return nil, fmt.Errorf("its tiles are damaged (%w)", err)
	}
	gids := make([]uint32, len(data)/4)
	_, err = binary.Decode(data, binary.LittleEndian, gids)
	return gids, err
}
