// Tells the LMS that registration is over, so that it closes its dialogue.

(opener ?? parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");
