const STYLE = `
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }
body { margin: 0; min-height: 100dvh; display: grid; place-items: center }
main { width: min(26rem, 100vw - 2rem) }
h1 { font-size: 1.25rem; margin: 0 }
label { display: block; font-size: .875rem; font-weight: 500 }
input, button { box-sizing: border-box; width: 100%; margin-top: .5rem; padding: .625rem .75rem; border-radius: .5rem; font: inherit }
input { border: 1px solid GrayText }
button { border: 0; background: #4f46e5; color: #fff; font-weight: 500; cursor: pointer }`;

const REASONS = {
  none: "Open the link that Missiondeck printed when it started, or paste a token here.",
  wrong: "That token is not valid here. A QR code works once, for five minutes, and a named token can be revoked.",
};

/** The form sends the token to the address that was asked for, so a link to a gate still leads there. */
export const signInPage = (reason: keyof typeof REASONS): Response =>
  new Response(
    `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Sign in · Missiondeck</title><link rel="icon" href="/icons/icon.svg"><style>${STYLE}</style>
<main><h1>Sign in to Missiondeck</h1><p>${REASONS[reason]}</p>
<form><label>Token<input name="token" type="password" autocomplete="off" required></label><button>Sign in</button></form></main></html>`,
    {
      status: 401,
      headers: {
        "content-type": "text/html; charset=utf-8",
        "content-security-policy":
          "default-src 'none'; style-src 'unsafe-inline'; img-src 'self'; form-action 'self'; frame-ancestors 'none'",
      },
    },
  );
