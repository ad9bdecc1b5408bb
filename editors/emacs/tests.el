;;; tests.el --- The server under Eglot  -*- lexical-binding: t -*-

;;; Commentary:

;; .ci/emacs runs this in a copy of editors/fixture, after the setup that the manual shows.

;;; Code:

(require 'eglot)
(require 'ert)
(require 'flymake)

(setq eglot-connect-timeout 120
      eglot-sync-connect t
      jsonrpc-default-request-timeout 120
      make-backup-files nil)

(defvar mlir-test-reported nil
  "The files whose changes Eglot has reported.
If Eglot refused our watchers the server would watch by itself,
so its errors alone prove nothing.")

(define-advice jsonrpc-notify (:before (_server method params) mlir-test)
  (when (eq method :workspace/didChangeWatchedFiles)
    (seq-doseq (change (plist-get params :changes))
      (push (file-name-nondirectory (plist-get change :uri)) mlir-test-reported))))

(defun mlir-test-wait (what condition)
  "Let Emacs handle its input until CONDITION holds.
WHAT names that in a failure."
  (let ((deadline (+ (float-time) 120)))
    (while (not (funcall condition))
      (when (> (float-time) deadline)
        (ert-fail (format "gave up waiting for %s; the errors are %S" what (mlir-test-errors))))
      (accept-process-output nil 0.05)
      ;; File notifications come as input events.
      (read-event nil nil 0.05))))

(defun mlir-test-errors ()
  "The messages of the errors that this buffer shows."
  (flymake-start)
  (mapcar #'flymake-diagnostic-text
          (seq-filter (lambda (diagnostic) (eq (flymake-diagnostic-type diagnostic) 'eglot-error))
                      (flymake-diagnostics))))

(defun mlir-test-wait-for-error (text)
  "Wait until this buffer shows an error with TEXT."
  (mlir-test-wait text (lambda () (seq-some (lambda (message) (string-search text message)) (mlir-test-errors)))))

(defun mlir-test-visit (file)
  "Visit FILE, and wait until Eglot manages it and watches the project."
  (find-file file)
  ;; `eglot-ensure' connects after the current command.
  (run-hooks 'post-command-hook)
  (mlir-test-wait "Eglot" #'eglot-managed-p)
  (mlir-test-wait "Eglot's watches"
                  (lambda () (> (hash-table-count (eglot--file-watches (eglot-current-server))) 0))))

(defun mlir-test-write-definition (file dialect op)
  "Write to FILE what toy.td defines, with these names for its DIALECT and its OP."
  (with-temp-file file
    (insert-file-contents "toy.td")
    (while (re-search-forward "let name = \"[a-z]+\"\\|_Dialect, \"[a-z]+\"" nil t)
      (replace-match (if (string-prefix-p "let" (match-string 0))
                         (format "let name = %S" dialect)
                       (format "_Dialect, %S" op))
                     t t))))

(ert-deftest mlir-test-a-changed-definition-is-seen ()
  (mlir-test-visit "toy.mlir")
  (mlir-test-write-definition "toy.td" "toy" "twine")
  (mlir-test-wait-for-error "did you mean 'toy.twine'")
  (mlir-test-write-definition "toy.td" "toy" "twice")
  (mlir-test-wait "no error" (lambda () (null (mlir-test-errors))))
  (should (member "toy.td" mlir-test-reported)))

(ert-deftest mlir-test-a-new-definition-is-seen ()
  (with-temp-file "robot.mlir"
    (insert "func.func @f(%x: i32) {\n  %y = robot.twist %x\n  return\n}\n"))
  (mlir-test-visit "robot.mlir")
  (mlir-test-wait-for-error "not found for custom op 'robot.twist'")
  (mlir-test-write-definition "robot.td" "robot" "twist")
  (mlir-test-wait "no error" (lambda () (null (mlir-test-errors))))
  (should (member "robot.td" mlir-test-reported)))

(ert-deftest mlir-test-an-action-rewrites-the-function-at-point ()
  (mlir-test-visit "main.mlir")
  (goto-char (point-min))
  (search-forward "@sca")
  ;; After anything but a key, Eglot would show a menu.
  (let ((last-nonmenu-event ?\r)
        (completing-read-function
         (lambda (_prompt choices &rest _)
           (car (all-completions "Canonicalize selection" choices)))))
    (call-interactively #'eglot-code-actions))
  (should (string-search "%result = arith.muli %x, %factor : i32" (buffer-string)))
  (should (string-search "// Twice two: 2 × 2." (buffer-string))))

;;; tests.el ends here
