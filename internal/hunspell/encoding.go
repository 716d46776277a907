package hunspell

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// An encoding gives the character of each byte. It is nil for UTF-8.
type encoding func(byte) rune

var (
	nameSeparators = strings.NewReplacer("-", "", "_", "", " ", "")
	// otherNames turns the names that dictionaries give their encodings into those of package charmap, such as
	// microsoft-cp1251 into windows-1251. It works on names in small letters and without separators.
	otherNames = strings.NewReplacer("microsoftcp", "windows", "cp", "windows", "iso885911", "windows874",
		"tis6202533", "windows874", "tis620", "windows874")
)

// iscii holds the Devanagari characters of the ISCII encoding, from byte 0xA1 on. Package charmap lacks it.
var iscii = []rune("\u0901\u0902\u0903अआइईउऊऋऎएऐऍऒओऔऑकखगघङचछजझञटठडढणतथदध\u0928\u0929पफबभमय\u095fर\u0931लळ\u0934वशषसह\u200d" +
	"\u093e\u093f\u0940\u0941\u0942\u0943\u0946\u0947\u0948\u0945\u094a\u094b\u094c\u0949\u094d\u093c।" +
	"\ufffd\ufffd\ufffd\ufffd\ufffd\ufffd०१२३४५६७८९")

func decodeISCII(b byte) rune {
	if b < utf8.RuneSelf {
		return rune(b)
	}
	if i := int(b) - 0xa1; i >= 0 && i < len(iscii) {
		return iscii[i]
	}
	return utf8.RuneError
}

func (p *parser) readEncoding(fields []string) error {
	plain := func(name string) string { return nameSeparators.Replace(strings.ToLower(name)) }
	name := otherNames.Replace(plain(fields[0]))
	switch name {
	case "utf8":
		p.encoding = nil
		return nil
	case "isciidevanagari", "xisciias":
		p.encoding = decodeISCII
		return nil
	}
	for _, e := range charmap.All {
		if table, ok := e.(*charmap.Charmap); ok && plain(table.String()) == name {
			p.encoding = table.DecodeByte
			return nil
		}
	}
	const known = "UTF-8, ISO8859-1 to ISO8859-16, windows-1250 to windows-1258, KOI8-R, KOI8-U, TIS620-2533 or ISCII-DEVANAGARI"
	return fatalError{fmt.Errorf("SET %.30q is unknown; use %s", fields[0], known)}
}

func (e encoding) decode(raw string) (string, error) {
	if e == nil {
		if !utf8.ValidString(raw) {
			return "", fmt.Errorf("%.30q is not UTF-8, which SET declares", raw)
		}
		return raw, nil
	}
	text := make([]byte, 0, 64)
	for i := range len(raw) {
		r := e(raw[i])
		if r == utf8.RuneError {
			return "", fmt.Errorf("byte 0x%02X is not in the encoding that SET declares", raw[i])
		}
		text = utf8.AppendRune(text, r)
	}
	return string(text), nil
}
