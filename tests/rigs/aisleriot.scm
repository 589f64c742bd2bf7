;; Aisleriot's own FreeCell, started on a given position, which reports its slots after each change.
;; The rig fills in the two placeholders. Callbacks need top-level names, or Aisleriot rejects them.

(load-compiled "$rules")

(define rig-log (open-file "slots" "a"))

(define (rig-code card)
  (+ (* 4 (- (get-value card) 1)) (get-suit card)))

(define (rig-report)
  (for-each (lambda (slot) (format rig-log "~{~a ~}|" (map rig-code (reverse (get-cards slot)))))
            (iota 16))
  (newline rig-log)
  (force-output rig-log))

(define (rig-fill slot codes)
  (set-cards! slot '())
  (for-each (lambda (code)
              (let ((value (+ 1 (quotient code 4)))
                    (suit (modulo code 4)))
                (add-card! slot (list value suit #t))
                (if (homecell? slot) (update-auto suit value))))
            codes))

(define (rig-new-game)
  (let ((extent (new-game)))
    (for-each rig-fill (iota 16) '($slots))
    (rig-report)
    extent))

;; Aisleriot asks whether the game is over after every move, its own included.
(define (rig-game-over) (rig-report) (game-over))
(define (undo) ((@ (aisleriot api) undo)) (rig-report))
(define (redo) ((@ (aisleriot api) redo)) (rig-report))

(set-lambda rig-new-game button-pressed button-released button-clicked button-double-clicked
            rig-game-over game-won get-hint get-options apply-options timeout droppable?)
