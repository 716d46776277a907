package input

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// groupMarks removes the spaces and apostrophes that can only separate thousands, as in 1 234 and 1'234. It also turns a
// typographic minus into a hyphen.
var groupMarks = strings.NewReplacer(" ", "", "\u00a0", "", "\u202f", "", "\u2009", "", "'", "", "’", "", "−", "-")

var (
	numberShape = regexp.MustCompile(`^[-+]?[.,]?\d[\d.,]*([eE][-+]?\d+)?$`)
	// eitherWay is a number such as 1,234, whose mark may be decimal or group thousands.
	eitherWay = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}[.,]\d{3}$`)
	// grouped covers 1,234,567 and India's 12,34,567.
	grouped = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}([.,]\d{2,3})*[.,]\d{3}$`)
)

func isNumber(s string) bool { return numberShape.MatchString(groupMarks.Replace(s)) }

// decimalMarkOf returns the decimal mark that s proves to be in use, or 0. Both 3,5 and 1.234.567 prove a comma, while
// 1,234 proves nothing.
func decimalMarkOf(s string) byte {
	last := strings.LastIndexAny(s, ".,")
	if last < 0 || !isNumber(s) || eitherWay.MatchString(s) {
		return 0
	}
	if strings.IndexByte(s, s[last]) < last {
		return '.' + ',' - s[last] // a mark that comes twice separates thousands, so the other one is decimal
	}
	return s[last]
}

// parseNumber reads s with the given decimal mark, 0 if that is unknown.
func parseNumber(s string, mark byte) (float64, error) {
	if whole, err := strconv.ParseInt(s, 10, 64); err == nil {
		return float64(whole), nil
	}
	plain := groupMarks.Replace(s)
	if !numberShape.MatchString(plain) {
		return 0, fmt.Errorf("%s is not a number", quote(s))
	}
	if mark == 0 && strings.ContainsAny(plain, ".,") {
		return 0, fmt.Errorf("%s may have decimals or a thousands separator; "+
			"save the numbers without thousands separators, or with other than three decimals", quote(s))
	}
	whole, fraction, _ := strings.Cut(plain, string(rune(mark)))
	if strings.ContainsAny(whole, ".,") {
		if !grouped.MatchString(whole) {
			return 0, fmt.Errorf("%s does not fit the decimal mark %q of the other rows", quote(s), mark)
		}
		whole = strings.ReplaceAll(strings.ReplaceAll(whole, ".", ""), ",", "")
	}
	if fraction != "" {
		whole += "." + fraction
	}
	value, err := strconv.ParseFloat(whole, 64)
	if err != nil || math.IsInf(value, 0) {
		return 0, fmt.Errorf("%s is not a number", quote(s))
	}
	return value, nil
}

// quote shows the start of a user's text in a message.
func quote(s string) string {
	if start := fmt.Sprintf("%.40s", s); start != s {
		return strconv.Quote(start + "…")
	}
	return strconv.Quote(s)
}
