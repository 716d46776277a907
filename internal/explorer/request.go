package explorer

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/study"
	"wordkin.example/wordkin/internal/word"
)

// A request reads its parameters and remembers the first bad one in err, so
// that a handler reads them all and checks once.
type request struct {
	*http.Request
	query url.Values
	err   error
}

// answer serves a handler's result, or its error, as JSON.
func answer[T any](handle func(*request) (T, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		query, err := url.ParseQuery(r.URL.RawQuery)
		if err != nil {
			writeError(w, failf(http.StatusBadRequest, "the query cannot be read: %v", err))
		} else if result, err := handle(&request{Request: r, query: query}); err != nil {
			writeError(w, err)
		} else {
			writeJSON(w, http.StatusOK, result)
		}
	}
}

func (r *request) reject(format string, args ...any) {
	r.err = cmp.Or[error](r.err, failf(http.StatusBadRequest, format, args...))
}

// text returns a parameter that may be absent.
func (r *request) text(name string) string { return r.checked(name, r.query.Get(name)) }

// word returns a parameter that must be there.
func (r *request) word(name string) string { return r.required(name, r.query.Get(name)) }

func (r *request) checked(name, value string) string {
	const roomForTag = 5
	switch {
	case !utf8.ValidString(value) || strings.ContainsFunc(strings.TrimSpace(value), unicode.IsControl):
		r.reject("%s must be one line of UTF-8 text", name)
	case utf8.RuneCountInString(value) > word.MaxLength+roomForTag:
		r.reject("%s is longer than the limit of %d characters", name, word.MaxLength)
	}
	return value
}

func (r *request) required(name, value string) string {
	if value = word.Normalize(r.checked(name, value)); value == "" {
		r.reject("%s is missing", name)
	}
	return value
}

func (r *request) probability(name string, otherwise float64) float64 {
	value, err := strconv.ParseFloat(cmp.Or(r.query.Get(name), fmt.Sprint(otherwise)), 64)
	if within := value >= 0 && value <= 1; err != nil || !within {
		r.reject("%s must be a number from 0 to 1", name)
	}
	return value
}

func (r *request) count(name string, otherwise, most int) int {
	value, err := strconv.Atoi(cmp.Or(r.query.Get(name), strconv.Itoa(otherwise)))
	if err != nil || value < 0 || value > most {
		r.reject("%s must be a whole number from 0 to %d", name, most)
	}
	return value
}

func (r *request) flag(name string) bool {
	value, err := strconv.ParseBool(cmp.Or(r.query.Get(name), "false"))
	if err != nil {
		r.reject("%s must be true or false", name)
	}
	return value
}

// body reads a JSON body. It insists on the content type application/json, which an HTML form on another site cannot
// send.
func body[T any](r *request) (value T) {
	if kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind != "application/json" {
		r.err = failf(http.StatusUnsupportedMediaType, "send the body as application/json")
		return value
	}
	content, err := io.ReadAll(r.Body)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		r.err = failf(http.StatusRequestEntityTooLarge, "the body is larger than the limit of %d KiB", maxBody>>10)
	} else if err = cmp.Or(err, json.Unmarshal(content, &value)); err != nil {
		r.reject("the body cannot be read: %v", err)
	}
	return value
}

// A failure is an error with the HTTP status and the JSON that the API answers with.
type failure struct {
	status    int
	Message   string      `json:"error"`
	Word      string      `json:"word,omitempty"`
	Near      []string    `json:"near,omitempty"`
	Conflicts []string    `json:"conflicts,omitempty"`
	Remains   []string    `json:"remains,omitempty"`
	Label     *string     `json:"label,omitempty"`
	Owned     []ownedForm `json:"owned,omitempty"`
}

func (f *failure) Error() string { return f.Message }

func failf(status int, format string, args ...any) *failure {
	return &failure{status: status, Message: fmt.Sprintf(format, args...)}
}

func writeError(w http.ResponseWriter, err error) {
	f := failf(http.StatusInternalServerError, "%v", err)
	if own, ok := errors.AsType[*failure](err); ok {
		f = own
	} else if unknown, ok := errors.AsType[*wordkin.UnknownWordError](err); ok {
		f = failf(http.StatusNotFound, "%s is not in the lexicon", unknown.Word)
		f.Word, f.Near = unknown.Word, unknown.Near
	} else if refusal, ok := errors.AsType[*study.Refusal](err); ok {
		f.status, f.Conflicts, f.Remains, f.Label = http.StatusConflict, refusal.Conflicts, refusal.Remains, refusal.Label
	}
	writeJSON(w, f.status, f)
}

func writeJSON[T any](w http.ResponseWriter, status int, value T) {
	content, err := json.Marshal(value)
	if err != nil {
		writeError(w, err)
		return
	}
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	w.WriteHeader(status)
	_, _ = w.Write(append(content, '\n')) // it fails only if the client has gone
}
