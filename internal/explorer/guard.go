package explorer

import (
	"crypto/subtle"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

const maxBody = 16 << 10

var securityHeaders = map[string]string{
	"Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
		"form-action 'self'; base-uri 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
	"Cross-Origin-Opener-Policy":   "same-origin",
	"Cross-Origin-Resource-Policy": "same-origin",
	"X-Content-Type-Options":       "nosniff",
	"Referrer-Policy":              "same-origin",
	"Cache-Control":                "no-store",
}

// guard keeps other web sites and other machines away from the explorer.
//
// A site that is open in the user's browser can reach a loopback server in two ways. It can send a request from its own
// origin, which the browser reports in the request's headers. Or it can point its own name at 127.0.0.1 (DNS
// rebinding), which shows in the Host header. We refuse both. If we listen on more than loopback, we cannot know which
// host names are ours, so we ask for the key instead of checking Host.
func guard(next http.Handler, key string) http.HandlerFunc {
	origins := http.NewCrossOriginProtection()
	return func(w http.ResponseWriter, r *http.Request) {
		for name, value := range securityHeaders {
			w.Header().Set(name, value)
		}
		api := strings.HasPrefix(r.URL.Path, "/api/")
		// CrossOriginProtection lets every GET pass, but other sites must not read the API either, so we check each API
		// request as if it were a POST. The page itself holds no data, so other sites may link to it.
		asWrite := *r
		asWrite.Method = http.MethodPost
		switch {
		case key == "" && !isLoopback(r.Host):
			writeError(w, failf(http.StatusForbidden, "the explorer answers only to localhost, 127.0.0.1 and [::1]"))
		case api && origins.Check(&asWrite) != nil:
			writeError(w, failf(http.StatusForbidden, "requests from other origins are refused"))
		case key != "" && !api && same(r.URL.Query().Get("key"), key):
			http.SetCookie(w, &http.Cookie{Name: cookieName(key), Value: key, Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode})
			http.Redirect(w, r, "/", http.StatusSeeOther)
		case key != "" && !hasKey(r, key):
			writeError(w, failf(http.StatusUnauthorized, "open the address that wordkin serve printed, with its key"))
		default:
			r.Body = http.MaxBytesReader(w, r.Body, maxBody)
			next.ServeHTTP(w, r)
		}
	}
}

func isLoopback(hostAndPort string) bool {
	host := (&url.URL{Host: hostAndPort}).Hostname()
	ip, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && ip.IsLoopback()
}

// cookieName gives each explorer a cookie of its own. All ports of a host share their cookies, so two explorers would
// otherwise overwrite each other's key.
func cookieName(key string) string { return "wordkin-" + key[:4] }

func hasKey(r *http.Request, key string) bool {
	cookie, err := r.Cookie(cookieName(key))
	return err == nil && same(cookie.Value, key) || same(r.Header.Get("Authorization"), "Bearer "+key)
}

// same compares in constant time, so that the time of an answer gives away nothing about the key.
func same(a, b string) bool { return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1 }
