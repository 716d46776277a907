package input

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
)

type jsonObject map[string]json.RawMessage

// JSONField calls visit with one field of each object in text, which is JSON Lines or a JSON array. The field holds a
// string or an array of strings. Its name is "text" if field is "". A dot in the name steps into an object, as in
// "doc.body". Commas separate several names, as in "text,body", and we read the first that has a value.
//
// Objects without the field are skipped, but it is an error if none has it. If the user named no field, it is also an
// error if over half lack "text", or if over a tenth lack it and have prose in another field.
func (f File) JSONField(text *bufio.Reader, field string, visit func(value string) error) error {
	objects := newJSONStream(f, text)
	name := cmp.Or(field, defaultField)
	var other jsonObject // the first object without the field, for messages
	var lacking, empty Tally
	documents, withProse := 0, 0
	// If the first 10,000 objects all lack the field, its name is wrong, and we need not read the rest to say so.
	for ; objects.More() && (lacking.Count < documents || documents < 10_000); documents++ {
		object, err := objects.next()
		if err != nil {
			return err
		}
		value := object.firstOf(name)
		text, err := objects.text(value, name)
		if err != nil {
			return err
		}
		if text != "" {
			if err := visit(text); err != nil {
				return err
			}
			continue
		}
		line := 0
		if lacking.Count == 0 && value == nil || empty.Count == 0 {
			line = objects.lastLine()
		}
		if empty.Add(line); value == nil {
			if lacking.Add(line); other == nil {
				other = object
			}
			if object.hasProse() {
				withProse++
			}
		}
	}
	switch {
	case lacking.Count == documents && documents > 0:
		return f.noField(0, field, slices.Sorted(maps.Keys(other)))
	case field == "" && (2*lacking.Count > documents || 10*withProse > documents):
		return f.Errorf(lacking.First, "%d of %d records have no field %q, and this one has %s; "+
			"name all that hold text, as in --field text,body, or give --field text to skip these",
			lacking.Count, documents, name, quoteAll(slices.Sorted(maps.Keys(other))))
	}
	f.Skip(withoutText, empty)
	return objects.end()
}

// A jsonStream reads the objects of JSON Lines or of an array.
type jsonStream struct {
	*json.Decoder
	file    File
	lines   *lineCounter
	inArray bool
}

func newJSONStream(f File, text *bufio.Reader) *jsonStream {
	head, _ := text.Peek(text.Size())
	s := &jsonStream{file: f, lines: &lineCounter{source: text}, inArray: bytes.HasPrefix(bytes.TrimSpace(head), []byte("["))}
	if s.Decoder = json.NewDecoder(s.lines); s.inArray {
		_, _ = s.Token()
	}
	return s
}

func (s *jsonStream) next() (object jsonObject, err error) {
	if err := s.Decode(&object); err != nil {
		return nil, s.malformed(err)
	}
	s.lines.unread = 0
	return object, nil
}

// text reads a field that is absent, null, a string or an array of them.
func (s *jsonStream) text(value json.RawMessage, name string) (string, error) {
	values := make([]string, 1)
	if value != nil && json.Unmarshal(value, &values[0]) != nil && json.Unmarshal(value, &values) != nil {
		return "", s.file.Errorf(s.lastLine(), "the field %q is not text", name)
	}
	return strings.Join(values, "\n"), nil
}

// end checks what follows the last object.
func (s *jsonStream) end() error {
	if s.inArray {
		if _, err := s.Token(); err != nil {
			return s.malformed(err)
		}
	}
	if _, err := s.Token(); !errors.Is(err, io.EOF) {
		return s.malformed(cmp.Or(err, errors.New("more follows the array")))
	}
	return nil
}

// malformed places an error at the next value that would be read.
func (s *jsonStream) malformed(err error) error {
	ahead, _ := io.ReadAll(s.Buffered())
	return s.file.Wrap(1+s.lines.breaks-bytes.Count(bytes.TrimLeft(ahead, " \t\n,"), []byte("\n")), describeJSON(err))
}

// lastLine returns the line on which the value just read ends.
func (s *jsonStream) lastLine() int {
	ahead, _ := io.ReadAll(s.Buffered())
	return 1 + s.lines.breaks - bytes.Count(ahead, []byte("\n"))
}

func describeJSON(err error) error {
	if _, wrongType := errors.AsType[*json.UnmarshalTypeError](err); wrongType {
		return errors.New("each document must be a JSON object")
	}
	return fmt.Errorf("not valid JSON: %w", err)
}

// hasProse reports whether some field holds several words.
func (o jsonObject) hasProse() bool {
	for _, value := range o {
		if bytes.HasPrefix(value, []byte(`"`)) && bytes.Count(value, []byte(" ")) > 1 {
			return true
		}
	}
	return false
}

// firstOf returns the value of the first of the comma-separated names that is neither empty nor null. If all are, it
// returns one of those values, or nil if the object has none of the names.
func (o jsonObject) firstOf(names string) json.RawMessage {
	found := o.lookUp(names)
	for name := range strings.SplitSeq(names, ",") {
		if len(found) > len(`""`) && string(found) != "null" {
			break
		}
		if value := o.lookUp(strings.TrimSpace(name)); value != nil {
			found = value
		}
	}
	return found
}

func (o jsonObject) lookUp(path string) json.RawMessage {
	if value, found := o[path]; found {
		return value
	}
	for _, name := range slices.Sorted(maps.Keys(o)) {
		if strings.EqualFold(name, path) {
			return o[name]
		}
	}
	var inner jsonObject
	if name, rest, nested := strings.Cut(path, "."); nested && json.Unmarshal(o.lookUp(name), &inner) == nil {
		return inner.lookUp(rest)
	}
	return nil
}

// A lineCounter lets errors of a json.Decoder name a line, and bounds a document's size.
type lineCounter struct {
	source         io.Reader
	breaks, unread int // the line breaks so far, and the bytes read since the last object was decoded
}

func (c *lineCounter) Read(p []byte) (int, error) {
	if c.unread > MaxLine {
		return 0, fmt.Errorf("a document is longer than the limit of %d MiB", MaxLine>>20)
	}
	n, err := c.source.Read(p)
	c.breaks += bytes.Count(p[:n], []byte("\n"))
	c.unread += n
	return n, err
}
