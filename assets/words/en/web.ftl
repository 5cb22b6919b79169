### The browser's page. scripts/web copies these into index.html, so each is one line with at most one variable.

page_description = A bomb-and-maze game with bunnies. Open the link, and you are in the match.
page_loading = Loading
page_no_javascript = Warren needs JavaScript, which is turned off in this browser.
page_no_webgl = Warren needs WebGL 2, which this browser lacks or has turned off. Try another, or turn on its graphics acceleration.
page_not_loaded = Warren could not be loaded: { $cause }. Reload the page to try again.
# A cause for the message above. $status is an HTTP status, such as 404.
page_bad_status = the server says { $status }
page_stopped = Warren has stopped. Reload the page to go on: in a room, you get your seat back.
