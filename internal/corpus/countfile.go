package corpus

// A count file holds one shard of a corpus, tokenised. Which words are contexts depends on the totals of all shards, so
// it cannot hold counts of pairs of words. It holds the sentences instead:
//
//	input.CountsMagic
//	version    uint32
//	for each part, and then for an empty one that marks the end:
//	  tokens, length of types, length of sentences    uint32 each
//	  types, sentences                                as described at part
//	  CRC-32C of the file up to here                  uint32
//
// Numbers are little-endian. Count files joined end to end are a count file.

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/input"
)

// countFileVersion is the format that is written. Older ones are read as they are: version 1 has no spellings with a
// brokenHyphen, and versions 1 and 2 have no cells on tagged tokens.
const countFileVersion = 3

type partHeader struct{ Tokens, Types, Sentences uint32 }

// WriteCounts tokenises files, as listed by Files, into a count file, and
// returns the number of tokens. Of the options it uses Encoding, Field and Skips.
func WriteCounts(ctx context.Context, w io.Writer, files []string, options Options) (tokens int64, err error) {
	sum := crc32.New(crc32.MakeTable(crc32.Castagnoli))
	out := bufio.NewWriter(io.MultiWriter(w, sum)) // keeps the first error for Flush
	_, _ = out.Write(binary.LittleEndian.AppendUint32([]byte(input.CountsMagic), countFileVersion))
	write := func(p part) error {
		tokens += p.tokens
		_ = binary.Write(out, binary.LittleEndian, partHeader{uint32(p.tokens), uint32(len(p.types)), uint32(len(p.sentences))})
		_, _ = out.Write(p.types)
		_, _ = out.Write(p.sentences)
		_ = out.Flush()
		_ = binary.Write(out, binary.LittleEndian, sum.Sum32())
		return out.Flush()
	}
	if err := readParts(ctx, files, options, budget{workers: 1, partTokens: countFileTokens}, write); err != nil {
		return 0, err
	}
	return tokens, write(part{})
}

var errDamaged = errors.New("the count file is cut short or damaged; count this shard again")

func readCountFile(source *bufio.Reader, keep func(part) error) error {
	for {
		err := readShard(source, keep)
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return errDamaged
		}
		if err != nil {
			return err
		}
		if _, err := source.Peek(1); err == io.EOF {
			return nil
		}
	}
}

// readShard reads one count file, of perhaps several that were joined, from its magic to its empty last part.
func readShard(source io.Reader, keep func(part) error) error {
	sum := crc32.New(crc32.MakeTable(crc32.Castagnoli))
	source = io.TeeReader(source, sum)
	var start struct {
		Magic   [len(input.CountsMagic)]byte
		Version uint32
	}
	switch err := binary.Read(source, binary.LittleEndian, &start); {
	case err != nil:
		return err
	case string(start.Magic[:]) != input.CountsMagic || start.Version == 0:
		return errDamaged
	case start.Version > countFileVersion:
		return fmt.Errorf("the count file has format %d, from a newer wordkin; this one reads up to %d", start.Version, countFileVersion)
	}
	var body bytes.Buffer // grows as bytes arrive, so a damaged header cannot make us allocate much
	for {
		var header partHeader
		if err := binary.Read(source, binary.LittleEndian, &header); err != nil {
			return err
		}
		body.Reset()
		if size := int64(header.Types) + int64(header.Sentences); size > 16*countFileTokens {
			return errDamaged
		} else if _, err := io.CopyN(&body, source, size); err != nil {
			return err
		}
		want, got := sum.Sum32(), uint32(0)
		if err := binary.Read(source, binary.LittleEndian, &got); err != nil {
			return err
		}
		p := part{int64(header.Tokens), body.Bytes()[:header.Types], body.Bytes()[header.Types:]}
		if got != want || !p.wellFormed() {
			return errDamaged
		}
		if p.tokens == 0 {
			return nil
		}
		if err := keep(p); err != nil {
			return err
		}
	}
}

// wellFormed reports whether p decodes, and its counts are those of its sentences.
func (p part) wellFormed() bool {
	ok := true
	next := func(encoded *[]byte) uint64 {
		value, size := binary.Uvarint(*encoded)
		ok = ok && size > 0 && value < 1<<32
		*encoded = (*encoded)[max(0, size):]
		return value
	}
	unseen := make([]int64, firstType)
	for rest := p.types; ok && len(rest) > 0; {
		length := next(&rest)
		if length > uint64(len(rest)) || !utf8.Valid(rest[:length]) {
			return false
		}
		rest = rest[length:]
		unseen = append(unseen, int64(next(&rest)+next(&rest)+next(&rest)))
	}
	tokens, code := int64(0), uint32(sentenceEnd)
	for at := 0; at < len(p.sentences); {
		start := at
		if code, at = nextCode(p.sentences, at); int(code) >= len(unseen) || at > min(start+4, len(p.sentences)) {
			return false
		}
		if unseen[code]--; code != sentenceEnd {
			tokens++
		}
	}
	for _, n := range unseen[firstType:] {
		ok = ok && n == 0
	}
	return ok && tokens == p.tokens && code == sentenceEnd
}
