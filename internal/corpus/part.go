package corpus

import (
	"bytes"
	"encoding/binary"
	"iter"
	"math/bits"
	"slices"
	"unicode"
	"unicode/utf8"
	"unsafe"

	"wordkin.example/wordkin/internal/word"
)

// A part is a stretch of the corpus, tokenised. It does not depend on the known words or on MinCount, so it can be saved
// in a count file and used by any build. All numbers in it are unsigned varints.
type part struct {
	tokens int64
	// types holds each distinct token: the length of its text, the text, and its count in each position. The text is a
	// spelling, or the key of a taggedToken.
	types []byte
	// sentences holds a code for each token and each sentence end.
	sentences []byte
}

// The codes in a part's sentences.
const (
	sentenceEnd = iota
	nonWord     // a number, or an overlong string
	firstType   // the first of the part's types; the second is firstType+1, and so on
)

// tokenCounts are the counts of a type in each position.
type tokenCounts [positions]int64

func (c tokenCounts) total() int64 { return c[inside] + c[inTitle] + c[opening] }

func appendType(encoded []byte, text string, counts tokenCounts) []byte {
	encoded = append(binary.AppendUvarint(encoded, uint64(len(text))), text...)
	for _, n := range counts {
		encoded = binary.AppendUvarint(encoded, uint64(n))
	}
	return encoded
}

// typesOf decodes the types of a part that is known to be well formed.
// The strings share their memory with encoded.
func typesOf(encoded []byte) iter.Seq2[string, tokenCounts] {
	return func(yield func(string, tokenCounts) bool) {
		for at := 0; at < len(encoded); {
			var length, n uint64
			length, at = uvarint(encoded, at)
			text := asString(encoded[at : at+int(length)])
			at += int(length)
			var counts tokenCounts
			for i := range counts {
				n, at = uvarint(encoded, at)
				counts[i] = int64(n)
			}
			if !yield(text, counts) {
				return
			}
		}
	}
}

// uvarint is binary.Uvarint for trusted bytes, small enough to be inlined.
func uvarint(encoded []byte, at int) (value uint64, next int) {
	for shift := uint(0); ; shift += 7 {
		b := encoded[at]
		at++
		value |= uint64(b&0x7f) << (shift & 63)
		if b < 0x80 {
			return value, at
		}
	}
}

// appendCode is binary.AppendUvarint for up to 28 bits, where the slice has spare capacity. It has no branch, since the
// processor cannot predict the length of the next code.
func appendCode(encoded []byte, code uint32) []byte {
	size := (bits.Len32(code|1) + 6) / 7
	spread := code&0x7f | code<<1&0x7f00 | code<<2&0x7f0000 | code<<3&0x7f000000
	binary.LittleEndian.PutUint32(encoded[len(encoded):len(encoded)+4], spread|0x808080>>((32-8*size)&31))
	return encoded[:len(encoded)+size]
}

// nextCode undoes appendCode.
func nextCode(encoded []byte, at int) (code uint32, next int) {
	var spread uint32
	if at+4 <= len(encoded) {
		spread = binary.LittleEndian.Uint32(encoded[at:])
	} else {
		var padded [4]byte
		copy(padded[:], encoded[at:])
		spread = binary.LittleEndian.Uint32(padded[:])
	}
	ends := ^spread & 0x80808080
	spread &= ends ^ (ends - 1)
	return spread&0x7f | spread>>1&0x3f80 | spread>>2&0x1fc000 | spread>>3&0xfe00000, at + bits.TrailingZeros32(ends)/8 + 1
}

// asString avoids a copy. The bytes must not change while the string is in use.
func asString(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// A builder gathers tokens into a part. It looks them up in batches, so that
// the processor can wait for many cache misses at once.
type builder struct {
	types     *interner
	tokens    int64
	sentences []byte
	batch     []occurrence
	scratch   []byte // holds the keys of the batch's tagged tokens
	// afterCapital says that the last token was capitalised, and open that its sentence has not ended.
	afterCapital, open bool
	touched            uint32 // keeps the compiler from dropping the prefetches
}

// An occurrence is a token that waits in the batch.
type occurrence struct {
	text     []byte // nil for a nonWord
	key      key
	hash     uint32
	position position
	last     bool // of its sentence
}

const batchSize = 256

func newBuilder() *builder {
	return &builder{types: newInterner(), batch: make([]occurrence, 0, batchSize)}
}

// A gap is what stands between a word and the one before it.
type gap uint8

const (
	spaceGap   gap = iota
	commaGap       // or a bracket
	openingGap     // any other punctuation, after which a capital may be due
)

// addWord adds an untagged token. For a capitalised one, it notes whether the capital may be due to its position.
func (b *builder) addWord(text []byte, before gap) {
	capital, at := text[0]-'A' < 26, inside
	if text[0] >= utf8.RuneSelf {
		capital = word.Capitalised(asString(text))
	}
	switch {
	case !capital:
		if text[0] <= '9' && !bytes.ContainsFunc(text, unicode.IsLetter) {
			text = nil
		}
	case !b.open || before == openingGap:
		at = opening
	case b.afterCapital && before == spaceGap:
		at = inTitle
		if previous := &b.batch[len(b.batch)-1]; previous.position == inside {
			previous.position = inTitle
		}
	}
	b.add(text, at)
	b.afterCapital = capital
}

func (b *builder) add(text []byte, at position) {
	if len(b.batch) == batchSize {
		b.flush()
	}
	if len(text) > 2*utf8.UTFMax*word.MaxLength {
		text = nil
	}
	b.batch = b.batch[:len(b.batch)+1]
	o := &b.batch[len(b.batch)-1]
	o.text, o.position, o.last = text, at, false
	b.open, b.afterCapital = true, false
}

func (b *builder) endSentence() {
	if b.open {
		b.batch[len(b.batch)-1].last = true
	}
	b.open = false
}

// endBlock flushes the batch, whose tokens point into the block's text, so that the block's buffer can be used again.
func (b *builder) endBlock() {
	b.endSentence()
	b.flush()
	b.scratch = b.scratch[:0]
}

func (b *builder) flush() {
	b.types.reserve(len(b.batch))
	touched := uint32(0)
	for i := range b.batch {
		o := &b.batch[i]
		k := keyOf(o.text)
		o.key, o.hash = k, k.hash()
	}
	for i := range b.batch {
		touched += b.types.touch(b.batch[i].hash)
	}
	b.touched = touched
	sentences := b.sentences
	if room := 6 * batchSize; cap(sentences)-len(sentences) < room {
		sentences = slices.Grow(sentences, len(sentences)+room)
	}
	for i := range b.batch {
		o, code := &b.batch[i], uint32(nonWord)
		if o.text != nil {
			id := b.types.find(o.key, o.hash, o.text)
			b.types.entries[id].counts[o.position]++
			code = id - 1 + firstType
		}
		sentences = appendCode(sentences, code)
		if o.last {
			sentences = append(sentences, sentenceEnd)
		}
	}
	b.tokens += int64(len(b.batch))
	b.sentences, b.batch = sentences, b.batch[:0]
}

// seal returns the finished part, which is valid until the next token is added, and starts a new one. We normalise
// spellings only here, once for each type and not for each token. Two types may then have the same text, as don’t and
// don't do.
func (b *builder) seal() part {
	p := part{tokens: b.tokens, sentences: b.sentences, types: make([]byte, 0, len(b.types.text)+5*b.types.len())}
	for id := 1; id <= b.types.len(); id++ {
		text := word.Normalize(asString(bytes.Trim(b.types.spelling(uint32(id)), "_"))) // _emphasis_
		var counts tokenCounts
		for at, n := range b.types.entries[id].counts {
			counts[at] = int64(n)
		}
		p.types = appendType(p.types, text, counts)
	}
	b.types.reset()
	b.tokens, b.sentences = 0, b.sentences[:0]
	return p
}
