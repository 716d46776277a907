package explorer

import (
	"net"
	"net/http"
	"os"
	"strings"
	"testing"
)

const aLabel = `POST /api/labels {"a":"corn","b":"corner","class":"N"}`

func TestOtherSitesCannotReadOrWrite(t *testing.T) {
	c := newClient(t, "")
	for header, reason := range map[string]string{
		"Host: other.example:7467":      "only to localhost",
		"Host: localhost.other.example": "only to localhost",
		"Host: 127.0.0.1.other.example": "only to localhost",
		"Origin: http://other.example":  "other origins",
		"Origin: http://localhost:8000": "other origins",
		"Origin: null":                  "other origins",
		"Sec-Fetch-Site: cross-site":    "other origins",
		"Sec-Fetch-Site: same-site":     "other origins",
	} {
		c.refuses("GET /api/search?q=corn", http.StatusForbidden, reason, header)
		c.refuses(aLabel, http.StatusForbidden, reason, header)
	}
	if _, err := os.Stat(c.Files.Labels); err == nil {
		t.Error("a refused label was written")
	}
	for _, header := range []string{"Host: 127.0.0.1:9000", "Host: [::1]:7467",
		"Origin: http://localhost:7467", "Sec-Fetch-Site: same-origin"} {
		expect(c, header, c.send(aLabel, header).Code, http.StatusOK)
	}
}

func TestEveryViewHasItsAddress(t *testing.T) {
	c := newClient(t, "")
	for _, view := range views {
		path := "/" + strings.TrimSuffix(view, "{$}")
		response := c.send("GET "+path, "Sec-Fetch-Site: cross-site")
		policy := response.Header().Get("Content-Security-Policy")
		if response.Code != http.StatusOK || !strings.HasPrefix(policy, "default-src 'none'") {
			t.Errorf("GET %s = %d under the policy %q", path, response.Code, policy)
		}
		if !strings.Contains(c.send("GET /web/js/main.js").Body.String(), `"`+path+`":`) {
			t.Errorf("main.js has no view for %s", path)
		}
	}
}

func TestBeyondLoopbackEveryRequestNeedsTheKey(t *testing.T) {
	key := keyFor(net.IPv4zero)
	c := newClient(t, key)
	expect(c, "key on loopback", keyFor(net.IPv6loopback), "")
	for _, line := range []string{"GET /", "GET /?key=wrong", "GET /api/search", aLabel} {
		c.refuses(line, http.StatusUnauthorized, "with its key", "Authorization: Bearer wrong")
	}
	cookie, _, _ := strings.Cut(c.send("GET /?key="+key).Header().Get("Set-Cookie"), ";")
	for _, proof := range []string{"Cookie: " + cookie, "Authorization: Bearer " + key} {
		expect(c, proof, c.send(aLabel, "Host: lab.example:7467", proof).Code, http.StatusOK)
		c.refuses(aLabel, http.StatusForbidden, "other origins", proof, "Origin: http://other.example")
	}
}

func TestListen(t *testing.T) {
	first, err := Listen(":0")
	if err != nil {
		t.Fatal(err)
	}
	defer first.Close()
	if url := first.URL(); !strings.HasPrefix(url, "http://127.0.0.1:") || first.Key != "" {
		t.Errorf("without a host it listens at %s, want loopback", url)
	}
	if _, err := Listen(first.Addr().String()); err == nil || !strings.Contains(err.Error(), "is in use") {
		t.Errorf("listening twice = %v, want a port in use", err)
	}
}
