package learn

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
)

// A model is stored little-endian: this header, all splits, then all leaves.
// The file that holds it supplies the version and the checksum.
type header struct {
	Features, Depth uint8
	Trees           uint32
	Bias            float32
}

var errDamaged = errors.New("the boosted trees are damaged")

// MarshalBinary implements encoding.BinaryMarshaler.
func (m *Trees) MarshalBinary() ([]byte, error) {
	data, err := binary.Append(nil, binary.LittleEndian, header{uint8(m.features), uint8(m.depth), uint32(m.Trees()), m.bias})
	if err != nil {
		return nil, err
	}
	if data, err = binary.Append(data, binary.LittleEndian, m.splits); err != nil {
		return nil, err
	}
	return binary.Append(data, binary.LittleEndian, m.leaves)
}

// UnmarshalBinary implements encoding.BinaryUnmarshaler.
func (m *Trees) UnmarshalBinary(data []byte) error {
	var h header
	read, err := binary.Decode(data, binary.LittleEndian, &h)
	if err != nil || h.Features == 0 || h.Features > MaxFeatures || h.Depth == 0 || h.Depth > maxDepth {
		return errDamaged
	}
	data = data[read:]
	nodes := int64(h.Trees) << h.Depth
	if int64(len(data)) != nodes*int64(binary.Size(split{})+4) {
		return errDamaged
	}
	splits, leaves := make([]split, nodes), make([]float32, nodes)
	if read, err = binary.Decode(data, binary.LittleEndian, splits); err != nil {
		return errDamaged
	}
	if _, err = binary.Decode(data[read:], binary.LittleEndian, leaves); err != nil {
		return errDamaged
	}
	for _, s := range splits {
		if s.Key/2 >= h.Features {
			return errDamaged
		}
	}
	*m = Trees{int(h.Features), int(h.Depth), h.Bias, splits, leaves}
	return nil
}

// MarshalText lets the trees stand in JSON, as base64.
func (m *Trees) MarshalText() ([]byte, error) {
	data, err := m.MarshalBinary()
	return base64.StdEncoding.AppendEncode(nil, data), err
}

// UnmarshalText reads what MarshalText wrote.
func (m *Trees) UnmarshalText(text []byte) error {
	data, err := base64.StdEncoding.AppendDecode(nil, text)
	if err != nil {
		return err
	}
	return m.UnmarshalBinary(data)
}
