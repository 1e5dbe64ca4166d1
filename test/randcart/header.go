package randcart

import (
	"encoding/binary"
	"hash/crc32"

	"kocka/cart"
)

// HeaderSize is the bytes before a cartridge file's body.
const HeaderSize = 14

// WithHeader returns a cartridge file whose header vouches for any body, so
// that a fuzzer's changes get past the checksum.
func WithHeader(body []byte) []byte {
	file := binary.LittleEndian.AppendUint16([]byte(cart.Magic), cart.Version)
	file = binary.LittleEndian.AppendUint32(file, uint32(len(body)))
	return append(binary.LittleEndian.AppendUint32(file, crc32.ChecksumIEEE(body)), body...)
}
