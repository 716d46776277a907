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

// guard keeps other sites and other machines out. Another site can reach loopback in two ways. It can send a request from
// its own origin, which the browser reports. Or it can point its own name at 127.0.0.1, which shows in Host. If we listen
// on more than loopback, any name may be ours, so we ask for the key instead of checking Host.
func guard(next http.Handler, key string) http.HandlerFunc {
	origins := http.NewCrossOriginProtection()
	return func(w http.ResponseWriter, r *http.Request) {
		for name, value := range securityHeaders {
			w.Header().Set(name, value)
		}
		api := strings.HasPrefix(r.URL.Path, "/api/")
		// The check lets every GET pass, but reading the API is guarded too.
		// The page itself holds no data, so other sites may link to it.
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
		case key != "" && !carries(r, key):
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

// cookieName differs between explorers, since all ports of a host share cookies.
func cookieName(key string) string { return "wordkin-" + key[:4] }

func carries(r *http.Request, key string) bool {
	cookie, err := r.Cookie(cookieName(key))
	return err == nil && same(cookie.Value, key) || same(r.Header.Get("Authorization"), "Bearer "+key)
}

func same(a, b string) bool { return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1 }
