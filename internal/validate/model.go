package validate

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"sync"
)

// A Method is a way to learn validation.
type Method string

// The methods. The zero Method is Boosted.
const (
	Boosted Method = "boosted"
	Paper   Method = "paper"
)

// A Model turns evidence into probabilities. It is tied to no lexicon, it
// never changes, and goroutines may share it.
type Model struct{ parts modelParts }

// modelParts is the JSON of a model file. Exactly one of its fields is set.
type modelParts struct {
	Boosted *boostedModel `json:"boosted,omitempty"`
	Paper   *paperModel   `json:"paper,omitempty"`
}

// Method returns the method that made the model.
func (m *Model) Method() Method {
	if m.parts.Paper != nil {
		return Paper
	}
	return Boosted
}

// DefaultFile is the file of the model that Default returns.
//
//go:embed default.model
var DefaultFile []byte

// Default returns the model that needs no labels.
var Default = sync.OnceValue(func() *Model {
	m, err := Unmarshal(DefaultFile)
	if err != nil {
		panic("the embedded validation model: " + err.Error())
	}
	return m
})

// A model file is one line, "wordkin model VERSION CHECKSUM", and then JSON. The checksum is the CRC-32 of the JSON. A
// model lists its features by name, so changing what a name means would silently break the models that users have
// saved.
const (
	modelMagic   = "wordkin model "
	modelVersion = 1
)

// Marshal returns the model's file.
func (m *Model) Marshal() ([]byte, error) {
	body, err := json.Marshal(m.parts)
	if err != nil {
		return nil, err
	}
	return fmt.Appendf(nil, "%s%d %08x\n%s\n", modelMagic, modelVersion, crc32.ChecksumIEEE(body), body), nil
}

// Unmarshal reads a model's file.
func Unmarshal(data []byte) (*Model, error) {
	header, body, _ := bytes.Cut(data, []byte("\n"))
	var version int
	var checksum uint32
	read, _ := fmt.Sscanf(string(header), modelMagic+"%d %x", &version, &checksum)
	body = bytes.TrimSpace(body)
	switch {
	case read == 0:
		return nil, errors.New("not a wordkin model; `wordkin train` writes one")
	case version > modelVersion:
		return nil, fmt.Errorf("the model is in format %d, from a newer wordkin; this one reads up to %d", version, modelVersion)
	case read < 2 || checksum != crc32.ChecksumIEEE(body):
		return nil, errors.New("the model is damaged or cut short: its checksum does not match")
	}
	m := new(Model)
	err := json.Unmarshal(body, &m.parts)
	switch {
	case err != nil:
	case m.parts.Paper != nil:
		err = m.parts.Paper.prepare()
	case m.parts.Boosted != nil:
		err = m.parts.Boosted.prepare()
	default:
		err = errors.New("its method is unknown; it may be from a newer wordkin")
	}
	if err != nil {
		return nil, fmt.Errorf("the model cannot be used: %w", err)
	}
	return m, nil
}

func columnsNamed(features []Feature, names []string) ([]int, error) {
	columns := make([]int, len(names))
	for i, name := range names {
		if columns[i] = slices.IndexFunc(features, func(f Feature) bool { return f.Name == name }); columns[i] < 0 {
			return nil, fmt.Errorf("it has the feature %q, perhaps from a newer wordkin", name)
		}
	}
	return columns, nil
}
